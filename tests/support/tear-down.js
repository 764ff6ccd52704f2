import { afterAll } from "vitest";
import { clearTables } from "./table.js";

afterAll(clearTables);
