import fc from "fast-check";
import { expect, test } from "vitest";
import { printedTable } from "../../src/exports/resultTable";
import { csv, latex, markdown } from "../../src/exports/textTables";
import { metricsFor } from "../../src/figures/metrics";
import { format } from "../../src/figures/units";
import { parseMacros } from "../../src/pages/submit/macros";
import { parseSearch, stringifySearch } from "../../src/urlState";

const hostile = fc.string({ unit: fc.constantFrom(...'a1 \n\t"\\|&%$#_{}[]<>=+-@,;*`') });

test.each([
  [999_600, "cycles", "1 M"],
  [113_807_860, "cycles", "114 M"],
  [1023, "bytes", "1,023 B"],
  [16_384, "bytes", "16 KiB"],
  [0.25, "ms", "250 µs"],
  [null, "bytes", "–"],
] as const)("%s %s reads %s", (value, unit, text) =>
  expect(format(value, unit).replace("\u00a0", " ")).toBe(text),
);

test("a CSV cell reads back as it was, and never as a formula", () =>
  fc.assert(
    fc.property(hostile, (text) => {
      const field = csv({ headers: [text], rows: [] }).slice(0, -2);
      expect(field).toMatch(/^([^",\n]*|"([^"]|"")*")$/);
      const read = field.startsWith('"') ? field.slice(1, -1).replaceAll('""', '"') : field;
      expect(read).not.toMatch(/^\s*[=+\-@]/);
      expect(read.replace(/^'/, "")).toBe(text);
    }),
  ));

test("text adds no cell, line or markup to Markdown or LaTeX", () =>
  fc.assert(
    fc.property(hostile, (text) => {
      const table = { headers: ["name", "size"], rows: [[text, 7]] };
      expect(markdown(table).split("\n")[2]?.replace(/\\./g, "")).toMatch(/^\| [^|<[*`]* \| 7 \|$/);
      const bare = latex(table)
        .split("\n")[5]
        ?.replace(/\\text[a-z]+\{\}|\\[&%$#_{}]|\{[[*]\}/g, "");
      expect(bare).toMatch(/^[^\\&%$#_{}[]* & 7 \\\\$/);
    }),
  ));

test("a printed table says once what its rows share, and marks a caution", () => {
  const shared = {
    implementation: "ref",
    options: "",
    platform: "board",
    family: "F",
    standing: "Broken 100%.",
  };
  const rows = Array.from({ length: 41 }, (_, index) => ({
    ...{ ...shared, scheme: `s${index}`, sign_cycles: 1234567, citation: "a paper", status: "passed" },
    caution: index ? null : "a bug",
  }));
  const table = { ...printedTable(rows, metricsFor("sign")), caption: "41 results" };
  expect(markdown(table)).toMatch(
    /^41 results\n\n\| Scheme .*\| s0 \| ref † \|.*\| 1,234,567 \| 61\.7 \|.*\| 1, 2, 3 \|\n/s,
  );
  expect(markdown(table)).toContain("| 1, 2 |\n\n1. board. From a paper.\n2. F: Broken 100%.\n3. † a bug.\n");
  expect(latex(table).match(/Broken 100\\%/g)).toHaveLength(1);
  expect(latex(table).match(/\\begin\{tabular\}|^s\d+ &/gm)).toHaveLength(2 + 41);
});

test("any state survives the URL", () =>
  fc.assert(
    fc.property(
      fc.dictionary(
        fc.constantFrom("q", "family", "zoom"),
        fc.array(fc.string({ unit: "grapheme", minLength: 1 }), { minLength: 1 }),
      ),
      (search) => {
        expect(parseSearch(stringifySearch(search))).toEqual({ ...search });
      },
    ),
  ));

test("macros are read as people write them", () => {
  expect(parseMacros(" A=1 -DB -D C = 0, 4,8 ")).toEqual({
    defines: { A: "1", B: "1" },
    sweep: { C: ["0", "4", "8"] },
  });
  expect(() => parseMacros("A=1,,2")).toThrow("not a macro");
});
