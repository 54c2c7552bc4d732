export { madeUpFile, madeUpFunctions } from "./made-up-class.ts";
