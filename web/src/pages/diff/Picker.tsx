import { useQuery } from "@tanstack/react-query";
import * as queries from "../../api/queries";
import type { Row } from "../../api/types";
import { Field, Select } from "../../components/controls";
import { ResultLink, RowOrigin } from "../../components/results";
import { Card, Problem } from "../../components/states";
import { byName, labelOf, setupOf, sourceOf } from "../../figures/rows";
import { exact } from "../../figures/units";
import { useUrlState } from "../../urlState";

const MOST_OFFERED = 300;

const describe = (row: Row) =>
  [labelOf(row), row.cycles_source, row.platform, row.commit?.slice(0, 8)].filter(Boolean).join(" · ");

export function Picker({
  side,
  title,
  rows,
}: {
  side: "before" | "after";
  title: string;
  rows: readonly Row[];
}) {
  const [url, update] = useUrlState();
  const id = url.text(side);
  const { data, error } = useQuery({ ...queries.result(id), enabled: id !== "" });
  const chosen = data?.row;
  const search = url.text(`find-${side}`);
  const matches = rows.filter(
    (row) => row.id !== id && labelOf(row).toLowerCase().includes(search.trim().toLowerCase()),
  );
  const offered = [...(chosen ? [chosen] : []), ...matches.slice(0, MOST_OFFERED)]
    .map((row) => ({ value: row.id, text: describe(row) }))
    .sort((a, b) => byName(a.text, b.text));
  const prompt =
    matches.length > MOST_OFFERED
      ? `Choose from the newest ${MOST_OFFERED} of ${exact(matches.length)}`
      : "Choose a result";
  return (
    <Card title={title} tools={chosen && <RowOrigin row={chosen} />}>
      <div className="picker">
        <Field
          label="Name contains"
          type="search"
          value={search}
          onChange={(text) => update({ [`find-${side}`]: text }, { replace: true })}
        />
        <Select
          label="Result"
          value={id}
          options={[{ value: "", text: prompt }, ...offered]}
          onChange={(value) => update({ [side]: value })}
        />
      </div>
      {error && <Problem doing="load this result" error={error} />}
      {chosen && (
        <p>
          <ResultLink row={chosen} />
          <small className="below">
            {setupOf(chosen)}; {sourceOf(chosen)}
          </small>
        </p>
      )}
    </Card>
  );
}
