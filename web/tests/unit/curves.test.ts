import { expect, test } from "vitest";
import { firstSchemes } from "../../src/pages/tradeoffs/curves";

const curve = (scheme, cycles_source) => ({ points: [{ scheme, cycles_source }] });

test("Trade-offs opens with the measured curves that a paper has too", () => {
  const papers = [curve("c", "published"), curve("d", "published")];
  const measured = ["a", "b", "c"].map((scheme) => curve(scheme, "modelled"));
  expect(firstSchemes([...measured, ...papers])).toEqual(["c", "a"]);
  expect(firstSchemes(papers)).toEqual(["c", "d"]);
});
