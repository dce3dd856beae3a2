import { cpus } from 'node:os';

export const MACHINE = `${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`;
