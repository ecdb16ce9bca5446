import { useMutation } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { answer, api } from "../api/client";
import { FARM, queryClient } from "../api/queries";
import { useToken } from "../api/token";
import type { Job } from "../api/types";
import { moment } from "../figures/units";
import { DataTable, type Column } from "./DataTable";
import { Problem } from "./states";

const TONES: Partial<Record<Job["status"], string>> = {
  passed: "good",
  failed: "bad",
  rejected: "bad",
  error: "bad",
};

export function JobTable({ label, jobs }: { label: string; jobs: readonly Job[] }) {
  const signedIn = useToken() !== null;
  const cancel = useMutation({
    mutationFn: (id: string) =>
      answer(api.POST("/api/v1/jobs/{job_id}/cancel", { params: { path: { job_id: id } } })),
    onSettled: () => queryClient.invalidateQueries({ queryKey: [FARM] }),
  });
  const columns: Column<Job>[] = [
    {
      title: "Job",
      cell: (job) => (
        <Link to="/submissions/$id" params={{ id: job.submission_id }}>
          {job.label}
        </Link>
      ),
    },
    { title: "Platform", cell: (job) => <span className="unbroken">{job.platform}</span> },
    {
      title: "Status",
      cell: (job) => (
        <span className="unbroken">
          <span className={`tag ${TONES[job.status] ?? ""}`}>{job.status}</span>{" "}
          {job.background && <small>background</small>}
          {job.status === "running" && (
            <progress aria-label="Progress" value={job.total ? job.done : undefined} max={job.total || 1} />
          )}
        </span>
      ),
    },
    {
      title: "Last message",
      cell: (job) =>
        job.message !== job.status && (
          <span className="clipped" title={job.message}>
            {job.message}
          </span>
        ),
    },
    { title: "Submitted", cell: (job) => <span className="unbroken">{moment(job.created_at)}</span> },
    {
      title: "Action",
      cell: (job) =>
        job.result_id ? (
          <Link to="/results/$id" params={{ id: job.result_id }}>
            Result
          </Link>
        ) : (
          !job.finished_at && (
            <button
              disabled={!signedIn}
              title={signedIn ? undefined : "Sign in first"}
              aria-label={`Cancel ${job.label} on ${job.platform}`}
              onClick={() => cancel.mutate(job.id)}
            >
              Cancel
            </button>
          )
        ),
    },
  ];
  return (
    <>
      {cancel.error && <Problem doing="cancel the job" error={cancel.error} />}
      <DataTable label={label} columns={columns} items={jobs} paging={{ parameter: "page", size: 25 }} />
    </>
  );
}
