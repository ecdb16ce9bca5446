import type { Report } from "../../api/types";
import { DataTable, type Column } from "../../components/DataTable";
import { Card } from "../../components/states";
import { format } from "../../figures/units";

const Verdict = ({ good, words }: { good: boolean; words: [string, string] }) => (
  <span className={`tag ${good ? "good" : "bad"}`}>{words[good ? 0 : 1]}</span>
);

const share = (needed: number, available: number) =>
  `${format(needed, "bytes")} of ${format(available, "bytes")}`;

const FIT_COLUMNS: Column<Report["fits"][number]>[] = [
  { title: "Board", cell: (fit) => <span className="unbroken">{fit.platform}</span> },
  { title: "Fits", cell: (fit) => <Verdict good={fit.fits} words={["yes", "no"]} /> },
  { title: "RAM, with buffers", numeric: true, cell: (fit) => share(fit.ram_needed, fit.ram_available) },
  { title: "Flash", numeric: true, cell: (fit) => share(fit.flash_needed, fit.flash_available) },
];

export function ChecksCards({ report }: { report: Report }) {
  return (
    <div className="pair">
      <Card title="Checks and warnings">
        <ul className="plain">
          {report.warnings.map(({ kind, message }, index) => (
            <li key={index}>
              <span className="tag warning">⚠ {kind}</span> <pre>{message}</pre>
            </li>
          ))}
        </ul>
        <ul className="plain columns">
          {report.checks.map(({ name, passed }) => (
            <li key={name}>
              <Verdict good={passed} words={["passed", "failed"]} /> {name}
            </li>
          ))}
        </ul>
        <p className="muted">
          {!report.checks.length && "It ended before any check. "}
          {!report.warnings.length && "No warnings. "}
          {report.options.quick && "This was a quick run, which leaves out most checks."}
        </p>
      </Card>
      {report.fits.length > 0 && (
        <Card title="Boards">
          <DataTable label="Boards" columns={FIT_COLUMNS} items={report.fits} />
        </Card>
      )}
    </div>
  );
}
