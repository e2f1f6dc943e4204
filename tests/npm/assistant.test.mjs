// `jounce mcp` with the npm package.
import { testAssistant } from "../sdk/assistant.mjs";
import { install } from "./support.mjs";

testAssistant(install());
