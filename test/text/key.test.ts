import { expect, test } from "vitest";
import { entityKey } from "../../src/text/key.js";

test.each([
  ["priya-raman", ["Priya Raman", "PRIYA  RAMAN", "Dr. Priya Raman"]],
  ["dr-raman", ["Dr. Raman", "Dr Raman"]],
  ["mrs-john-hale", ["Mrs. John Hale"]],
  ["orla-inc", ["Orla, Inc.", "Orla Inc"]],
  ["pell-and-finch", ["Pell & Finch", "Pell and Finch"]],
  ["us-navy", ["the U.S. Navy", "US Navy"]],
  ["zoe-oneill", ["Zoë O’Neill", "Zoe\u0308 O'Neill"]],
  ["fernlog-1.4", ["Fernlog 1.4"]],
  ["c++", ["C++"]],
  ["東京", ["東京"]],
])("%s is the key of %j", (key, names) => expect(new Set(names.map(entityKey))).toEqual(new Set([key])));
