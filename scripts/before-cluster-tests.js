// Runs once, before any file of the cluster suite. The workers inherit this environment.
import { fetchJars } from '../tools/cluster/dist/jars.js';

export default async function () {
  // Two files at once would have two Mavens writing to one local repository.
  await fetchJars();
  // A test's broker lives too briefly to repay the optimising compiler, which takes half of its CPU.
  process.env.JDK_JAVA_OPTIONS ??= '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC';
}
