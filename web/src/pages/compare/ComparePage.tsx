import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { useDeferredValue, useMemo } from "react";
import * as queries from "../../api/queries";
import type { Platform, Row } from "../../api/types";
import { Empty, Heading, Loaded } from "../../components/states";
import { metricsFor } from "../../figures/metrics";
import { counted, exact, format } from "../../figures/units";
import { useUrlState } from "../../urlState";
import { Answers } from "./Answers";
import { Filters } from "./Filters";
import { orderOf } from "./ordering";
import { ResultsCard } from "./ResultsCard";
import { Scatter, scatterOf } from "./Scatter";
import { questionOf, select } from "./selection";

function Comparison({
  all,
  total,
  platforms,
}: {
  all: readonly Row[];
  total: number;
  platforms: readonly Platform[];
}) {
  const [url] = useUrlState();
  const question = useMemo(() => questionOf(url, platforms), [url, platforms]);
  // Only the table sorts. In any order but that of loading, each pass over the rows would jump about in memory.
  const { rows, undecided, metrics, scatter } = useMemo(() => {
    const metrics = metricsFor(question.operation, question.mhz);
    const selection = select(all, url, question);
    return { metrics, ...selection, scatter: scatterOf(selection.rows, metrics, url) };
  }, [all, url, question]);
  // The chart answers a filter first; the table below it follows in the next frame.
  const table = useDeferredValue(
    useMemo(
      () => <ResultsCard {...{ rows, metrics }} order={orderOf(url)} onFront={scatter.onFront} />,
      [rows, metrics, url, scatter],
    ),
    null,
  );
  const { ram, flash, countBuffers } = question.device;
  const limits = [
    ram && `${format(ram, "bytes")} of RAM, ${countBuffers ? "with" : "without"} key and signature buffers`,
    flash && `${format(flash, "bytes")} of flash`,
  ].filter(Boolean);

  return (
    <div className="with-sidebar">
      <Filters rows={all} {...{ platforms, question }} />
      <div className="stack">
        <p className="muted" role="status" aria-label="Selection">
          <b>
            {exact(rows.length)} of {counted(all.length, "result")}
          </b>
          {limits.length > 0 && ` fit in ${limits.join(", and ")}`}.
          {undecided > 0 && ` ${exact(undecided)} more might, but their memory is not fully known.`}
          {total > all.length && ` The oldest ${exact(total - all.length)} are not loaded.`}{" "}
          {rows.length < all.length && <Link to="/">Clear filters</Link>}
        </p>
        {rows.length ? (
          <>
            <Answers {...{ rows, metrics }} />
            <Scatter scatter={scatter} selected={rows.length} />
            {table}
          </>
        ) : (
          <Empty>
            No result matches. Allow more memory, clear a filter, or{" "}
            <Link to="/submit">submit an implementation</Link>.
          </Empty>
        )}
      </div>
    </div>
  );
}

export function ComparePage() {
  const results = useQuery(queries.latestRows);
  const platforms = useQuery(queries.platforms);
  return (
    <>
      <Heading title="Compare signatures">
        <p>What post-quantum signatures cost on a Cortex-M4, and which of them fit your device.</p>
      </Heading>
      <Loaded query={results} what="the results">
        {({ rows, total }) => (
          <Loaded query={platforms} what="the boards">
            {(known) => <Comparison all={rows} total={total} platforms={known} />}
          </Loaded>
        )}
      </Loaded>
    </>
  );
}
