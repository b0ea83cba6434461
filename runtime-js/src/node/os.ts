// `node:os`. Packages ask in order to fill in a user agent. Every server gives the same answers, and so reveals nothing.

export const EOL = "\n";
export const constants = { signals: {}, errno: {} };

export const arch = (): string => "x64";
export const availableParallelism = (): number => 1;
export const cpus = (): never[] => [];
export const endianness = (): string => "LE";
export const homedir = (): string => "/";
export const hostname = (): string => "localhost";
export const networkInterfaces = (): object => ({});
export const platform = (): string => "linux";
export const release = (): string => "0.0.0";
export const tmpdir = (): string => "/tmp";
export const type = (): string => "Linux";
