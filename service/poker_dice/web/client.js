export * from "./web/client/index.js";
