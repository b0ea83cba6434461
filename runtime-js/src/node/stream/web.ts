export * from "../../web/compression";
export * from "../../web/streams";
