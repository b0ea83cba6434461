import * as files from "../shared/files";

export const access = files.promising(files.access);
export const appendFile = files.promising(files.appendFile);
export const mkdir = files.promising(files.mkdir);
export const readdir = files.promising(files.readdir);
export const readFile = files.promising(files.readFile);
export const stat = files.promising(files.stat);
export const writeFile = files.promising(files.writeFile);
