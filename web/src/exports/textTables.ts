/** A table as CSV, Markdown or LaTeX. Users' text stays text in each. */
export type Cell = string | number | null;

export interface TextTable {
  headers: string[];
  rows: Cell[][];
  /** Above and below the table, where the format has room for prose. Notes count from 1. */
  caption?: string;
  notes?: string[];
}

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const short = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

const oneLine = (cell: Cell): string =>
  typeof cell === "number" ? (cell < 100 ? short : whole).format(cell) : (cell ?? "").replace(/\s+/g, " ");
const isNumeric = ({ rows }: TextTable, column: number): boolean =>
  rows.some((row) => typeof row[column] === "number");

export function csv({ headers, rows }: TextTable): string {
  function field(cell: Cell): string {
    if (typeof cell !== "string") return String(cell ?? "");
    const text = /^\s*[=+\-@]|^[\t\r]/.test(cell) ? `'${cell}` : cell;
    return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
  return [headers, ...rows].map((row) => `${row.map(field).join(",")}\r\n`).join("");
}

export function markdown(table: TextTable): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |\n`;
  const escaped = (cell: Cell) => oneLine(cell).replace(/[\\`*_[\]<>|&~$]/g, "\\$&");
  const rule = line(table.headers.map((_, column) => (isNumeric(table, column) ? "--:" : "---")));
  return [
    table.caption && `${escaped(table.caption)}\n`,
    line(table.headers.map(escaped)) + rule + table.rows.map((row) => line(row.map(escaped))).join(""),
    table.notes?.map((note, index) => `${index + 1}. ${escaped(note)}\n`).join(""),
  ]
    .filter(Boolean)
    .join("\n");
}

const LATEX_NAMES: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // After the `\\` that ends a row, these would be read as its options.
  "[": "{[}",
  "*": "{*}",
};

// A tabular cannot break across pages.
const ROWS_ON_A_PAGE = 40;

export function latex(table: TextTable): string {
  const escaped = (cell: Cell) =>
    oneLine(cell).replace(/[\\~^<>|[*&%$#_{}]/g, (sign) => LATEX_NAMES[sign] ?? `\\${sign}`);
  const line = (cells: string[]) => `${cells.join(" & ")} \\\\`;
  const sides = table.headers.map((_, column) => (isNumeric(table, column) ? "r" : "l"));
  const headers = table.headers.map(
    (header, column) => `\\shortstack[${sides[column]}]{${header.split(" ").map(escaped).join("\\\\")}}`,
  );
  const pages = Array.from({ length: Math.ceil(table.rows.length / ROWS_ON_A_PAGE) }, (_, page) => [
    "\\noindent\\resizebox{\\linewidth}{!}{\\setlength{\\tabcolsep}{3pt}%",
    `\\begin{tabular}{${sides.join("")}}`,
    ...[line(headers), "\\hline"],
    ...table.rows
      .slice(page * ROWS_ON_A_PAGE, (page + 1) * ROWS_ON_A_PAGE)
      .map((row) => line(row.map(escaped))),
    ...["\\hline", "\\end{tabular}}\\par\\medskip"],
  ]);
  const notes = (table.notes ?? []).map((note, index) => `\\noindent ${index + 1}.~${escaped(note)}\\par`);
  return [
    "% Needs \\usepackage{graphicx}.",
    ...(table.caption ? [`\\noindent ${escaped(table.caption)}\\par\\medskip`] : []),
    ...pages.flat(),
    ...["{\\scriptsize", ...notes, "}", ""],
  ].join("\n");
}
