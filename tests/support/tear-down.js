import { afterAll } from "vitest";
import { closeTables } from "./table.js";

afterAll(closeTables);
