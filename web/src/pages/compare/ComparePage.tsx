import { useQuery } from "@tanstack/react-query";
import { Link, useRouter } from "@tanstack/react-router";
import { useDeferredValue, useMemo } from "react";
import * as queries from "../../api/queries";
import type { Platform, Row } from "../../api/types";
import { Empty, Heading, Loaded } from "../../components/states";
import { metricsFor } from "../../figures/metrics";
import { exact } from "../../figures/units";
import { useUrlState } from "../../urlState";
import { Answers } from "./Answers";
import { Filters } from "./Filters";
import { orderOf } from "./ordering";
import { ResultsCard } from "./ResultsCard";
import { Scatter, scatterOf } from "./Scatter";
import { describe, questionOf, select } from "./selection";

function Comparison({
  all,
  total,
  platforms,
}: {
  all: readonly Row[];
  total: number;
  platforms: readonly Platform[];
}) {
  const [url, update] = useUrlState();
  const question = useMemo(() => questionOf(url, platforms), [url, platforms]);
  // Only the table sorts. In any order but that of loading, each pass over the rows would jump about in memory.
  const { rows, undecided, doubtful, words, metrics, scatter } = useMemo(() => {
    const metrics = metricsFor(question.operation, question.mhz);
    const selection = select(all, url, question);
    const words = describe(selection, url, question);
    return { metrics, words, ...selection, scatter: scatterOf(selection.rows, metrics, url) };
  }, [all, url, question]);
  const summary = words.count + words.rest;
  const card = useMemo(
    () => <ResultsCard {...{ rows, metrics, summary }} order={orderOf(url)} onFront={scatter.onFront} />,
    [rows, metrics, summary, url, scatter],
  );
  // The chart answers a filter first; the table below it follows in the next frame.
  // Someone who comes back needs it at once, to land where they were.
  const { state } = useRouter();
  const cameBack = (state.resolvedLocation ?? state.location).pathname !== "/";
  const table = useDeferredValue(card, cameBack ? card : null);

  return (
    <div className="with-sidebar">
      <Filters rows={all} {...{ platforms, question }} />
      <div className="stack">
        <p className="muted" role="status" aria-label="Selection">
          <b>{words.count}</b>
          {words.rest}{" "}
          {(doubtful || undecided > 0) && (
            <button className="link" onClick={() => update({ fit: doubtful ? "" : "unknown", page: "" })}>
              {doubtful ? "Show those that fit" : `${exact(undecided)} more might fit`}
            </button>
          )}
          {total > all.length && ` The oldest ${exact(total - all.length)} are not loaded.`}{" "}
          {rows.length < all.length && <Link to="/">Clear filters</Link>}
        </p>
        {rows.length ? (
          <>
            {!doubtful && <Answers {...{ rows, metrics }} />}
            <Scatter {...{ scatter, summary }} selected={rows.length} />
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
