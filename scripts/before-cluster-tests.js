// Runs once, before any file of the cluster suite.
import { fetchJars } from '../tools/cluster/dist/jars.js';

export default async function () {
  // Two files at once would have two Mavens writing to one local repository.
  await fetchJars();
}
