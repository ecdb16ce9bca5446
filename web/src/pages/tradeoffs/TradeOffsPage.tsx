import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import * as queries from "../../api/queries";
import { OperationChips } from "../../components/controls";
import { Heading, Loaded } from "../../components/states";
import { metricsFor, OPERATIONS } from "../../figures/metrics";
import { useUrlState } from "../../urlState";
import { FamilySets } from "./FamilySets";
import { KnobCurves } from "./KnobCurves";

export function TradeOffsPage() {
  const [url, update] = useUrlState();
  const results = useQuery(queries.latestRows);
  const curves = useQuery(queries.curves);
  const operation = url.choice("op", OPERATIONS, "sign");
  const metrics = useMemo(() => metricsFor(operation), [operation]);
  return (
    <div className="stack">
      <div className="spread">
        <Heading title="Trade-offs">
          <p>What more RAM, or a longer signature, buys in speed.</p>
        </Heading>
        <OperationChips operation={operation} onChange={(op) => update({ op })} />
      </div>
      <Loaded query={results} what="the results">
        {({ rows }) => (
          <>
            <Loaded query={curves} what="the curves">
              {(found) => <KnobCurves curves={found.curves} {...{ rows, metrics, operation }} />}
            </Loaded>
            <FamilySets {...{ rows, metrics }} />
          </>
        )}
      </Loaded>
    </div>
  );
}
