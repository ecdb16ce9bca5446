import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { useEffect } from "react";
import * as queries from "../../api/queries";
import type { Job, Submission } from "../../api/types";
import { Diagnosis } from "../../components/Diagnosis";
import { JobTable } from "../../components/JobTable";
import { SignIn } from "../../components/SignIn";
import { Card, Heading, Loaded } from "../../components/states";
import { counted, moment } from "../../figures/units";
import { useUrlState } from "../../urlState";
import { LiveLog } from "./LiveLog";

const MOST_DIAGNOSES = 5;
const TROUBLE: Job["status"][] = ["failed", "rejected", "error"];

function Trouble({ job }: { job: Job }) {
  const report = useQuery({ ...queries.result(job.result_id ?? ""), enabled: job.result_id !== null }).data
    ?.report;
  return report ? (
    <Diagnosis report={report} />
  ) : (
    <div className="notice bad">
      <h2>
        {job.label}: {job.status}
      </h2>
      <pre>{job.message}</pre>
    </div>
  );
}

/** Someone who has just sent one job goes on to its result. */
function useLanding({ finished, jobs }: Submission): void {
  const [url] = useUrlState();
  const navigate = useNavigate();
  const only = jobs.length === 1 && jobs[0]?.status === "passed" ? jobs[0].result_id : null;
  const id = finished && url.text("then") === "result" ? only : null;
  useEffect(() => {
    if (id) void navigate({ to: "/results/$id", params: { id }, replace: true });
  }, [id, navigate]);
}

function Progress({ submission }: { submission: Submission }) {
  const { jobs, finished, unserved_platforms, created_at, submitter } = submission;
  useLanding(submission);
  const done = jobs.filter((job) => job.finished_at).length;
  const passed = jobs.filter((job) => job.status === "passed");
  const schemes = [...new Set(passed.map((job) => job.scheme))];
  const troubled = jobs.filter((job) => TROUBLE.includes(job.status));
  return (
    <div className="stack">
      <div className="spread">
        <Heading title={finished ? "Submission finished" : "Measuring…"}>
          <p>
            {done} of {counted(jobs.length, "job")} done, {passed.length} passed. Submitted{" "}
            {moment(created_at)}
            {submitter && ` by ${submitter}`}.
          </p>
        </Heading>
        <div className="cluster">
          {schemes.length > 0 && (
            <Link className="button" to="/" search={{ q: schemes.length === 1 ? schemes : [] }}>
              Show in the chart
            </Link>
          )}
          {passed.length > 1 && (
            <Link className="button" to="/trade-offs" search={{ scheme: schemes }}>
              Trade-offs
            </Link>
          )}
          {troubled.length > 0 && (
            <Link className="button" to="/submit">
              Submit a corrected source
            </Link>
          )}
        </div>
      </div>
      {unserved_platforms.length > 0 && (
        <p className="notice warning">
          No runner is online for {unserved_platforms.join(", ")}. Its jobs wait until{" "}
          <code>pqrig worker</code> starts one.
        </p>
      )}
      {troubled.slice(0, MOST_DIAGNOSES).map((job) => (
        <Trouble key={job.id} job={job} />
      ))}
      <Card title="Jobs">
        {!finished && <SignIn purpose="cancel jobs" />}
        <JobTable label="Jobs" jobs={jobs} />
      </Card>
      <Card title="Log">
        <LiveLog key={submission.id} submission={submission} />
      </Card>
    </div>
  );
}

export function SubmissionPage() {
  const { id } = useParams({ from: "/submissions/$id" });
  return (
    <Loaded query={useQuery(queries.submission(id))} what="the submission">
      {(found) => <Progress submission={found} />}
    </Loaded>
  );
}
