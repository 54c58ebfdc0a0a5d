SELECT pg_catalog.set_config('search_path', '', false);

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);

CREATE TABLE public.browser_sessions (
    cookie_hash character varying NOT NULL,
    token_hash character varying NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.changes (
    id bigint NOT NULL,
    series_id bigint,
    regression_id bigint,
    before_result_id bigint NOT NULL,
    after_result_id bigint NOT NULL,
    kind character varying NOT NULL,
    state character varying NOT NULL,
    worse boolean NOT NULL,
    cause character varying NOT NULL,
    confirmed boolean NOT NULL,
    before double precision NOT NULL,
    after double precision,
    noise double precision NOT NULL,
    size double precision NOT NULL,
    recovery_result_id bigint,
    span json NOT NULL,
    end_position bigint NOT NULL,
    alert_due boolean NOT NULL
);

CREATE SEQUENCE public.changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.changes_id_seq OWNED BY public.changes.id;

CREATE TABLE public.channels (
    id bigint NOT NULL,
    name character varying NOT NULL,
    url character varying NOT NULL,
    secret character varying NOT NULL,
    target character varying NOT NULL,
    projects json NOT NULL,
    testbeds json NOT NULL,
    least_effect double precision NOT NULL,
    enabled boolean NOT NULL,
    resting_until timestamp with time zone,
    created_at timestamp with time zone NOT NULL
);

CREATE SEQUENCE public.channels_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.channels_id_seq OWNED BY public.channels.id;

CREATE TABLE public.commits (
    project_id bigint NOT NULL,
    sha character varying NOT NULL,
    parent character varying,
    "time" timestamp with time zone,
    "position" bigint NOT NULL
);

CREATE TABLE public.confirmations (
    result_id bigint NOT NULL,
    base_result_id bigint NOT NULL,
    series_id bigint,
    testbed_id bigint NOT NULL,
    level double precision NOT NULL,
    value double precision NOT NULL,
    noise double precision NOT NULL,
    least_effect double precision NOT NULL,
    outcome character varying NOT NULL,
    job_id bigint,
    base_s double precision,
    head_s double precision,
    reason character varying,
    created_at timestamp with time zone NOT NULL
);

CREATE TABLE public.deliveries (
    id bigint NOT NULL,
    channel_id bigint NOT NULL,
    message_id character varying NOT NULL,
    subject character varying NOT NULL,
    occasion character varying NOT NULL,
    event character varying NOT NULL,
    title character varying NOT NULL,
    text character varying NOT NULL,
    path character varying NOT NULL,
    content json NOT NULL,
    state character varying NOT NULL,
    attempts integer NOT NULL,
    next_attempt_at timestamp with time zone NOT NULL,
    give_up_at timestamp with time zone NOT NULL,
    last_attempt_at timestamp with time zone,
    error character varying,
    created_at timestamp with time zone NOT NULL
);

CREATE SEQUENCE public.deliveries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.deliveries_id_seq OWNED BY public.deliveries.id;

CREATE TABLE public.detector (
    process_name character varying NOT NULL,
    until timestamp with time zone NOT NULL
);

CREATE TABLE public.environments (
    hash character varying NOT NULL,
    content json NOT NULL
);

CREATE TABLE public.evidence (
    result_id bigint NOT NULL,
    content json NOT NULL
);

CREATE TABLE public.idempotency_keys (
    key_hash character varying NOT NULL,
    body_hash character varying NOT NULL,
    created_id bigint NOT NULL,
    created_at timestamp with time zone NOT NULL
);

CREATE TABLE public.jobs (
    id bigint NOT NULL,
    status character varying NOT NULL,
    title character varying NOT NULL,
    project character varying NOT NULL,
    purpose character varying NOT NULL,
    request json NOT NULL,
    submitted_by character varying NOT NULL,
    error character varying,
    created_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone
);

CREATE SEQUENCE public.jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.jobs_id_seq OWNED BY public.jobs.id;

CREATE TABLE public.marks (
    id bigint NOT NULL,
    series_ids json NOT NULL,
    run_id bigint
);

CREATE SEQUENCE public.marks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.marks_id_seq OWNED BY public.marks.id;

CREATE TABLE public.mode_changes (
    id bigint NOT NULL,
    from_testbed character varying NOT NULL,
    to_testbed character varying NOT NULL,
    from_mode character varying,
    to_mode character varying,
    changed_at timestamp with time zone NOT NULL,
    announced boolean NOT NULL
);

CREATE SEQUENCE public.mode_changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.mode_changes_id_seq OWNED BY public.mode_changes.id;

CREATE TABLE public.noise (
    series_id bigint NOT NULL,
    margin double precision NOT NULL
);

CREATE TABLE public.notes (
    id bigint NOT NULL,
    series_id bigint NOT NULL,
    result_id bigint,
    text character varying NOT NULL,
    author character varying NOT NULL,
    created_at timestamp with time zone NOT NULL
);

CREATE SEQUENCE public.notes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.notes_id_seq OWNED BY public.notes.id;

CREATE TABLE public.projects (
    id bigint NOT NULL,
    name character varying NOT NULL,
    main_branch character varying,
    commit_url character varying,
    created_at timestamp with time zone NOT NULL
);

CREATE SEQUENCE public.projects_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.projects_id_seq OWNED BY public.projects.id;

CREATE TABLE public.regressions (
    id bigint NOT NULL,
    project_id bigint NOT NULL,
    state character varying NOT NULL,
    cause character varying,
    opened_at timestamp with time zone NOT NULL,
    closed_at timestamp with time zone,
    standing boolean NOT NULL,
    closed_itself boolean NOT NULL,
    reopenings integer NOT NULL,
    stale boolean NOT NULL
);

CREATE SEQUENCE public.regressions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.regressions_id_seq OWNED BY public.regressions.id;

CREATE TABLE public.results (
    id bigint NOT NULL,
    series_id bigint NOT NULL,
    run_id bigint NOT NULL,
    line character varying,
    "position" bigint NOT NULL,
    started_us bigint NOT NULL,
    dirty boolean NOT NULL,
    variant character varying NOT NULL,
    status character varying NOT NULL,
    value double precision,
    excluded character varying,
    source_hash character varying,
    vs_baseline double precision,
    share double precision,
    uncertainty double precision,
    registers double precision,
    occupancy double precision,
    shared_bytes double precision,
    local_bytes double precision,
    launch_count double precision,
    block_threads double precision,
    grid_blocks double precision,
    error double precision,
    first_call_s double precision
);

CREATE SEQUENCE public.results_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.results_id_seq OWNED BY public.results.id;

CREATE TABLE public.rules (
    id bigint NOT NULL,
    project character varying NOT NULL,
    testbed character varying NOT NULL,
    operation character varying NOT NULL,
    kernel character varying NOT NULL,
    params character varying NOT NULL,
    metric character varying NOT NULL,
    least_effect double precision,
    muted_until timestamp with time zone,
    note character varying NOT NULL
);

CREATE SEQUENCE public.rules_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.rules_id_seq OWNED BY public.rules.id;

CREATE TABLE public.runs (
    id bigint NOT NULL,
    project_id bigint NOT NULL,
    testbed_id bigint NOT NULL,
    method character varying NOT NULL,
    purpose character varying NOT NULL,
    job_id bigint,
    fingerprint character varying,
    sha character varying,
    branch character varying,
    parent character varying,
    subject character varying,
    commit_time timestamp with time zone,
    dirty boolean NOT NULL,
    backfill boolean NOT NULL,
    line character varying,
    "position" bigint NOT NULL,
    started_at timestamp with time zone NOT NULL,
    received_at timestamp with time zone NOT NULL,
    environment_hash character varying NOT NULL,
    ceilings json,
    status_counts json NOT NULL
);

CREATE SEQUENCE public.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.runs_id_seq OWNED BY public.runs.id;

CREATE TABLE public.samples (
    result_id bigint NOT NULL,
    packed bytea NOT NULL,
    stored_at timestamp with time zone NOT NULL
);

CREATE TABLE public.schedules (
    id bigint NOT NULL,
    name character varying NOT NULL,
    project character varying NOT NULL,
    cron character varying NOT NULL,
    timezone character varying NOT NULL,
    enabled boolean NOT NULL,
    request json NOT NULL,
    code_at timestamp with time zone NOT NULL,
    seen_job_id bigint NOT NULL,
    next_firing_at timestamp with time zone NOT NULL,
    last_fired_at timestamp with time zone,
    last_job_id bigint,
    watching boolean NOT NULL,
    error character varying,
    outages integer NOT NULL
);

CREATE SEQUENCE public.schedules_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.schedules_id_seq OWNED BY public.schedules.id;

CREATE TABLE public.series (
    id bigint NOT NULL,
    project_id bigint NOT NULL,
    testbed_id bigint NOT NULL,
    operation character varying,
    kernel character varying NOT NULL,
    builtin boolean NOT NULL,
    params json NOT NULL,
    metric character varying NOT NULL,
    method character varying NOT NULL,
    unit character varying NOT NULL,
    direction character varying,
    baseline character varying,
    baseline_key character varying,
    flops double precision,
    bytes double precision,
    "precision" character varying,
    key character varying NOT NULL,
    search_text character varying NOT NULL,
    sort_key character varying NOT NULL COLLATE pg_catalog."C",
    default_line character varying,
    deleted boolean NOT NULL
);

CREATE SEQUENCE public.series_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.series_id_seq OWNED BY public.series.id;

CREATE TABLE public.series_keys (
    key character varying NOT NULL,
    series_id bigint NOT NULL
);

CREATE TABLE public.silences (
    device_key character varying NOT NULL,
    subject character varying NOT NULL
);

CREATE TABLE public.source_uses (
    hash character varying NOT NULL,
    project_id bigint NOT NULL
);

CREATE TABLE public.sources (
    hash character varying NOT NULL,
    text character varying NOT NULL
);

CREATE TABLE public.tasks (
    id bigint NOT NULL,
    job_id bigint NOT NULL,
    status character varying NOT NULL,
    rank integer NOT NULL,
    route character varying NOT NULL,
    queue_s double precision,
    deadline timestamp with time zone,
    attempts integer NOT NULL,
    lease character varying,
    token_hash character varying,
    worker_id character varying,
    device_key character varying,
    testbed character varying,
    leased_until timestamp with time zone,
    progress json NOT NULL,
    notes character varying NOT NULL,
    log character varying NOT NULL,
    error character varying,
    run_id bigint,
    started_at timestamp with time zone,
    finished_at timestamp with time zone
);

CREATE SEQUENCE public.tasks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.tasks_id_seq OWNED BY public.tasks.id;

CREATE TABLE public.testbeds (
    id bigint NOT NULL,
    name character varying NOT NULL,
    backend character varying,
    model character varying,
    device_uuid character varying,
    ceilings json,
    created_at timestamp with time zone NOT NULL
);

CREATE SEQUENCE public.testbeds_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.testbeds_id_seq OWNED BY public.testbeds.id;

CREATE TABLE public.tokens (
    id bigint NOT NULL,
    name character varying NOT NULL,
    secret_hash character varying NOT NULL,
    role character varying NOT NULL,
    project character varying,
    compare_only boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    last_used_at timestamp with time zone,
    revoked_at timestamp with time zone
);

CREATE SEQUENCE public.tokens_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.tokens_id_seq OWNED BY public.tokens.id;

CREATE TABLE public.triage (
    id bigint NOT NULL,
    regression_id bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    state character varying NOT NULL,
    note character varying NOT NULL,
    author character varying
);

CREATE SEQUENCE public.triage_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.triage_id_seq OWNED BY public.triage.id;

CREATE TABLE public.workers (
    id character varying NOT NULL,
    token_hash character varying NOT NULL,
    project character varying,
    testbed_id bigint NOT NULL,
    testbed character varying NOT NULL,
    other_modes json NOT NULL,
    backend character varying NOT NULL,
    device_key character varying NOT NULL,
    device json NOT NULL,
    host character varying NOT NULL,
    version character varying NOT NULL,
    labels json NOT NULL,
    allow_host_code boolean NOT NULL,
    environment json NOT NULL,
    problem character varying,
    paused boolean NOT NULL,
    last_seen_at timestamp with time zone NOT NULL,
    online_until timestamp with time zone NOT NULL,
    left_at timestamp with time zone
);

ALTER TABLE ONLY public.changes ALTER COLUMN id SET DEFAULT nextval('public.changes_id_seq'::regclass);

ALTER TABLE ONLY public.channels ALTER COLUMN id SET DEFAULT nextval('public.channels_id_seq'::regclass);

ALTER TABLE ONLY public.deliveries ALTER COLUMN id SET DEFAULT nextval('public.deliveries_id_seq'::regclass);

ALTER TABLE ONLY public.jobs ALTER COLUMN id SET DEFAULT nextval('public.jobs_id_seq'::regclass);

ALTER TABLE ONLY public.marks ALTER COLUMN id SET DEFAULT nextval('public.marks_id_seq'::regclass);

ALTER TABLE ONLY public.mode_changes ALTER COLUMN id SET DEFAULT nextval('public.mode_changes_id_seq'::regclass);

ALTER TABLE ONLY public.notes ALTER COLUMN id SET DEFAULT nextval('public.notes_id_seq'::regclass);

ALTER TABLE ONLY public.projects ALTER COLUMN id SET DEFAULT nextval('public.projects_id_seq'::regclass);

ALTER TABLE ONLY public.regressions ALTER COLUMN id SET DEFAULT nextval('public.regressions_id_seq'::regclass);

ALTER TABLE ONLY public.results ALTER COLUMN id SET DEFAULT nextval('public.results_id_seq'::regclass);

ALTER TABLE ONLY public.rules ALTER COLUMN id SET DEFAULT nextval('public.rules_id_seq'::regclass);

ALTER TABLE ONLY public.runs ALTER COLUMN id SET DEFAULT nextval('public.runs_id_seq'::regclass);

ALTER TABLE ONLY public.schedules ALTER COLUMN id SET DEFAULT nextval('public.schedules_id_seq'::regclass);

ALTER TABLE ONLY public.series ALTER COLUMN id SET DEFAULT nextval('public.series_id_seq'::regclass);

ALTER TABLE ONLY public.tasks ALTER COLUMN id SET DEFAULT nextval('public.tasks_id_seq'::regclass);

ALTER TABLE ONLY public.testbeds ALTER COLUMN id SET DEFAULT nextval('public.testbeds_id_seq'::regclass);

ALTER TABLE ONLY public.tokens ALTER COLUMN id SET DEFAULT nextval('public.tokens_id_seq'::regclass);

ALTER TABLE ONLY public.triage ALTER COLUMN id SET DEFAULT nextval('public.triage_id_seq'::regclass);

INSERT INTO public.alembic_version VALUES ('0001');

INSERT INTO public.browser_sessions VALUES ('d5b78ddc834a1e484588e1f4bf5be0893f5ffa38ce215663c344efba4d00ce34', 'da96223d1a92b2ee52e4a9772c3fb0f722768efa0b9b830580a4311caea4b95c', '2027-01-24 15:37:32.453391+00');

INSERT INTO public.changes VALUES (1, 1, 1, 5, 6, 'level', 'standing', true, 'code', true, 5.995013404708374e-06, 7.201290214708379e-06, 0.0008859238000458661, 0.2012133632683152, NULL, '[1, [1740823440000000, 1798213053075202, 5], [1740823500000000, 1798213053150099, 6], "1b6453892473a467d07372d45eb05abc2031647a", "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", false]', 1740823500000000, false);
INSERT INTO public.changes VALUES (2, 2, 2, 12, 15, 'failure', 'recovered', true, 'environment', false, 0.002001, NULL, 0, 1e+300, 18, '[2, [1740823260000000, 1798213054025161, 9], [1740823320000000, 1798213054294058, 10], "356a192b7913b04c54574d18c28d46e6395428ab", "da4b9237bacccdf19c0760cab7aec4a8359010b0", true]', 1740823320000000, false);

INSERT INTO public.channels VALUES (1, 'hook', 'http://127.0.0.1:38375/hook', 'the-secret-of-the-frozen-channel', 'http://127.0.0.1', '[]', '[]', 0, true, NULL, '2026-12-25 15:37:32.608448+00');

INSERT INTO public.commits VALUES (1, '0ade7c2cf97f75d009975f4d720d1fa6c19f4897', NULL, '2025-03-01 10:09:00+00', 1740823740000000);
INSERT INTO public.commits VALUES (1, '1b6453892473a467d07372d45eb05abc2031647a', NULL, '2025-03-01 10:04:00+00', 1740823440000000);
INSERT INTO public.commits VALUES (1, '356a192b7913b04c54574d18c28d46e6395428ab', NULL, '2025-03-01 10:01:00+00', 1740823260000000);
INSERT INTO public.commits VALUES (1, '77de68daecd823babbb58edb1c8e14d7106e83bb', NULL, '2025-03-01 10:03:00+00', 1740823380000000);
INSERT INTO public.commits VALUES (1, 'ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4', NULL, '2025-03-01 10:05:00+00', 1740823500000000);
INSERT INTO public.commits VALUES (1, 'b6589fc6ab0dc82cf12099d1c2d40ab994e8410c', NULL, '2025-03-01 10:00:00+00', 1740823200000000);
INSERT INTO public.commits VALUES (1, 'da4b9237bacccdf19c0760cab7aec4a8359010b0', NULL, '2025-03-01 10:02:00+00', 1740823320000000);

INSERT INTO public.confirmations VALUES (6, 5, 1, 1, 5.995921713311529e-06, 7.199480735835947e-06, 0.002995472725787742, 0.015, 'code', 7, 5.995013404708374e-06, 7.201290214708379e-06, NULL, '2026-12-25 15:37:33.408601+00');

INSERT INTO public.deliveries VALUES (1, 1, 'msg_e795bee654994aed88a35eda20dc5d81', 'test 8a6ea7dbc47845a294fd7d1f2606c58c', 'channel.test 0', 'channel.test', 'A test from Kernelwatch', 'Alerts for this channel will arrive here.', '/', '{}', 'failed', 1, '2026-12-25 15:37:34.681868+00', '2026-12-25 15:37:32.630752+00', '2026-12-25 15:37:32.681868+00', 'HTTP 410 Gone', '2026-12-25 15:37:32.630767+00');
INSERT INTO public.deliveries VALUES (2, 1, 'msg_c02bfc76ce994dc7b4d4bb9368365d9c', 'test 4bfacff269a947e5b856b980f4fc6a61', 'channel.test 0', 'channel.test', 'A test from Kernelwatch', 'Alerts for this channel will arrive here.', '/', '{}', 'delivered', 1, '2026-12-25 15:38:02.695541+00', '2026-12-25 15:37:32.695546+00', '2026-12-25 15:37:32.734644+00', NULL, '2026-12-25 15:37:32.695559+00');
INSERT INTO public.deliveries VALUES (3, 1, 'msg_bf7d80fd794746178d63297981a8bfe8', 'regression 1', 'regression.opened 0', 'regression.opened', 'gemv/mine is 20.1% slower on h100', 'gemv/mine m=512 n=512 dtype=f32 layout=col alpha=1 beta=0: 6.00 µs to 7.20 µs (+20.1%)
Commits: 1b64538924..ac3478d69a (Commit 5)
Cause: code. Measured again side by side, only the new source is slow.
Also moved: registers 32 to 64', '/regressions/1', '{"regression": {"id": 1, "project": "default", "state": "open", "cause": "code", "title": "gemv/mine is 20.1% slower on h100", "range": {"good": {"run_id": 5, "started_at": "2026-12-25T15:37:33.075202Z", "sha": "1b6453892473a467d07372d45eb05abc2031647a", "subject": "Commit 4"}, "bad": {"run_id": 6, "started_at": "2026-12-25T15:37:33.150099Z", "sha": "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", "subject": "Commit 5"}}, "opened_at": "2026-12-25T15:37:33.560624Z", "closed_at": null, "change_count": 1, "changes": [{"id": 1, "series": {"id": 1, "operation": "gemv", "kernel": "mine", "params": {"m": 512, "n": 512, "dtype": "f32", "layout": "col", "alpha": 1, "beta": 0}, "testbed": "h100", "metric": "time", "unit": "s", "direction": "lower"}, "regression_id": 1, "kind": "level", "state": "standing", "worse": true, "cause": "code", "confirmed": true, "before": 5.995013404708374e-06, "after": 7.201290214708379e-06, "effect": 0.2012133632683152, "noise": 0.0008859238000458661, "before_result_id": 5, "after_result_id": 6, "failure": null}]}, "explanation": {"summary": "Measured again side by side, only the new source is slow.", "moved": [{"name": "registers", "before": 32, "after": 64}], "environment": [], "failure_message": null, "confirmation": {"result_id": 6, "outcome": "code", "job_id": 7, "base_s": 5.995013404708374e-06, "head_s": 7.201290214708379e-06, "reason": null}}}', 'delivered', 1, '2026-12-25 15:38:03.618183+00', '2026-12-27 15:37:33.604459+00', '2026-12-25 15:37:33.678421+00', NULL, '2026-12-25 15:37:33.604459+00');
INSERT INTO public.deliveries VALUES (4, 1, 'msg_bf961d4788f34533bd1b8f0e572e3311', 'regression 2', 'regression.opened 0', 'regression.opened', 'reduce fails on bench', 'reduce: fails
Commits: 356a192b79..da4b9237ba (Commit 2)
Cause: environment. The environment changed at the same run. Changed: cuda 13.0 to 13.1.', '/regressions/2', '{"regression": {"id": 2, "project": "default", "state": "open", "cause": "environment", "title": "reduce fails on bench", "range": {"good": {"run_id": 9, "started_at": "2026-12-25T15:37:34.025161Z", "sha": "356a192b7913b04c54574d18c28d46e6395428ab", "subject": "Commit 1"}, "bad": {"run_id": 10, "started_at": "2026-12-25T15:37:34.294058Z", "sha": "da4b9237bacccdf19c0760cab7aec4a8359010b0", "subject": "Commit 2"}}, "opened_at": "2026-12-25T15:37:34.521072Z", "closed_at": null, "change_count": 1, "changes": [{"id": 2, "series": {"id": 2, "operation": null, "kernel": "reduce", "params": {}, "testbed": "bench", "metric": "time", "unit": "s", "direction": "lower"}, "regression_id": 2, "kind": "failure", "state": "standing", "worse": true, "cause": "environment", "confirmed": false, "before": 0.002001, "after": null, "effect": null, "noise": 0.0, "before_result_id": 12, "after_result_id": 15, "failure": "fails"}]}, "explanation": {"summary": "The environment changed at the same run. Changed: cuda 13.0 to 13.1.", "moved": [], "environment": [{"name": "cuda", "before": "13.0", "after": "13.1"}], "failure_message": null, "confirmation": null}}', 'delivered', 1, '2026-12-25 15:38:04.659184+00', '2026-12-27 15:37:34.631824+00', '2026-12-25 15:37:34.734191+00', NULL, '2026-12-25 15:37:34.631824+00');
INSERT INTO public.deliveries VALUES (5, 1, 'msg_aaa4d1c0b227485c8d7d199a742f1cd3', 'regression 2', 'regression.closed 0', 'regression.closed', 'Closed as fixed: reduce fails on bench', 'Closed itself: the kernel works again at 77de68daec.', '/regressions/2', '{"regression": {"id": 2, "project": "default", "state": "fixed", "cause": "environment", "title": "reduce fails on bench", "range": {"good": {"run_id": 9, "started_at": "2026-12-25T15:37:34.025161Z", "sha": "356a192b7913b04c54574d18c28d46e6395428ab", "subject": "Commit 1"}, "bad": {"run_id": 10, "started_at": "2026-12-25T15:37:34.294058Z", "sha": "da4b9237bacccdf19c0760cab7aec4a8359010b0", "subject": "Commit 2"}}, "opened_at": "2026-12-25T15:37:34.521072Z", "closed_at": "2026-12-25T15:37:35.029477Z", "change_count": 1, "changes": [{"id": 2, "series": {"id": 2, "operation": null, "kernel": "reduce", "params": {}, "testbed": "bench", "metric": "time", "unit": "s", "direction": "lower"}, "regression_id": 2, "kind": "failure", "state": "recovered", "worse": true, "cause": "environment", "confirmed": false, "before": 0.002001, "after": null, "effect": null, "noise": 0.0, "before_result_id": 12, "after_result_id": 15, "failure": "fails"}]}, "explanation": {"summary": "The environment changed at the same run. Changed: cuda 13.0 to 13.1.", "moved": [], "environment": [{"name": "cuda", "before": "13.0", "after": "13.1"}], "failure_message": null, "confirmation": null}}', 'delivered', 1, '2026-12-25 15:38:05.109517+00', '2026-12-27 15:37:35.072896+00', '2026-12-25 15:37:35.198765+00', NULL, '2026-12-25 15:37:35.072896+00');
INSERT INTO public.deliveries VALUES (6, 1, 'msg_80692704f06d447683d397d735f36412', 'schedule 1 1', 'schedule.failed 0', 'schedule.failed', 'The schedule nightly failed', 'the disk is full', '/jobs/8', '{"schedule": {"name": "nightly", "cron": "0 3 * * *", "id": 1, "project": "default"}, "job_id": 8}', 'delivered', 1, '2026-12-25 15:38:05.895024+00', '2026-12-27 15:37:35.852242+00', '2026-12-25 15:37:36.082903+00', NULL, '2026-12-25 15:37:35.852242+00');
INSERT INTO public.deliveries VALUES (7, 1, 'msg_b35c9a1f7c334dc3b7219c8267245acf', 'schedule 1 1', 'schedule.recovered 0', 'schedule.recovered', 'The schedule nightly works again', 'Its latest job ran to the end.', '/jobs/9', '{"schedule": {"name": "nightly", "cron": "0 3 * * *", "id": 1, "project": "default"}, "job_id": 9}', 'delivered', 1, '2026-12-25 15:38:06.156058+00', '2026-12-27 15:37:36.123493+00', '2026-12-25 15:37:36.295488+00', NULL, '2026-12-25 15:37:36.123493+00');
INSERT INTO public.deliveries VALUES (8, 1, 'msg_7215b09582254e67b5812aa8ee44f8aa', 'mode change 1', 'testbed.mode_changed 0', 'testbed.mode_changed', 'orin-15w changed its power mode', 'The GPU of orin-15w went from power mode 15W to MAXN. Its jobs and schedules now run, and are charted, as orin-maxn.', '/testbeds', '{"mode_change": {"from_testbed": "orin-15w", "from_mode": "15W", "changed_at": "2026-12-25T15:37:36.725168Z", "to_mode": "MAXN", "to_testbed": "orin-maxn"}}', 'delivered', 1, '2026-12-25 15:38:06.85547+00', '2026-12-27 15:37:36.826097+00', '2026-12-25 15:37:36.919197+00', NULL, '2026-12-25 15:37:36.826097+00');
INSERT INTO public.deliveries VALUES (9, 1, 'msg_f42f0854ff0045ee81ee81856d7eedfb', 'worker 239fe5e3a0de4aaaa4e1b98ecc729889 2026-12-25T15:37:36.727755+00:00', 'worker.silent 0', 'worker.silent', 'The worker of orin-maxn has gone silent', 'Last heard from box at Dec 25 15:37 UTC.', '/testbeds', '{"worker": {"last_seen_at": "2026-12-25T15:37:36.727755Z", "host": "box", "testbed": "orin-maxn", "id": "239fe5e3a0de4aaaa4e1b98ecc729889"}}', 'delivered', 1, '2026-12-25 15:38:07.566695+00', '2026-12-27 15:37:37.554994+00', '2026-12-25 15:37:37.62387+00', NULL, '2026-12-25 15:37:37.554994+00');

INSERT INTO public.environments VALUES ('2158e6c192e4d47f', '{"cuda": "13.0"}');
INSERT INTO public.environments VALUES ('2ce15f5b63f19c71', '{"cuda": "13.1"}');
INSERT INTO public.environments VALUES ('3092a88628e31be5', '{"driver": "580"}');
INSERT INTO public.environments VALUES ('44136fa355b3678a', '{}');

INSERT INTO public.evidence VALUES (1, '{"rates": {"gflops": 87.29912240494949, "gb_per_s": 175.28026920368762, "intensity": 0.49805447470817127, "bound": "memory", "memory_share": 0.058442995077271805, "compute_share": 0.0017459824480989896, "share": 0.058442995077271805}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 32, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "source_hash": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO public.evidence VALUES (2, '{"rates": {"gflops": 87.50353885978879, "gb_per_s": 175.69069911691966, "intensity": 0.49805447470817127, "bound": "memory", "memory_share": 0.05857984307224328, "compute_share": 0.0017500707771957759, "share": 0.05857984307224328}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 32, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "source_hash": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO public.evidence VALUES (3, '{"rates": {"gflops": 87.44076808675298, "gb_per_s": 175.5646671741837, "intensity": 0.4980544747081712, "bound": "memory", "memory_share": 0.05853782074855357, "compute_share": 0.0017488153617350596, "share": 0.05853782074855357}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 32, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "source_hash": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO public.evidence VALUES (4, '{"rates": {"gflops": 87.34897022824977, "gb_per_s": 175.3803542864077, "intensity": 0.49805447470817127, "bound": "memory", "memory_share": 0.05847636604380039, "compute_share": 0.0017469794045649953, "share": 0.05847636604380039}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 32, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "source_hash": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO public.evidence VALUES (5, '{"rates": {"gflops": 87.47023360853575, "gb_per_s": 175.62382841713816, "intensity": 0.49805447470817127, "bound": "memory", "memory_share": 0.058557546643809556, "compute_share": 0.001749404672170715, "share": 0.058557546643809556}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 32, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "source_hash": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO public.evidence VALUES (6, '{"rates": {"gflops": 72.82302977634453, "gb_per_s": 146.21498947281674, "intensity": 0.4980544747081712, "bound": "memory", "memory_share": 0.048751875774751485, "compute_share": 0.0014564605955268905, "share": 0.048751875774751485}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 64, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "source_hash": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO public.evidence VALUES (7, '{"rates": {"gflops": 72.80473142564932, "gb_per_s": 146.1782498155615, "intensity": 0.4980544747081714, "bound": "memory", "memory_share": 0.048739625818622, "compute_share": 0.0014560946285129865, "share": 0.048739625818622}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 64, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "source_hash": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO public.evidence VALUES (8, '{"rates": {"gflops": 87.45401629765061, "gb_per_s": 175.5912670976266, "intensity": 0.49805447470817127, "bound": "memory", "memory_share": 0.05854668985402615, "compute_share": 0.0017490803259530123, "share": 0.05854668985402615}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 32, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "source_hash": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO public.evidence VALUES (23, '{"source_name": "softmax"}');
INSERT INTO public.evidence VALUES (24, '{"source_name": "softmax"}');

INSERT INTO public.idempotency_keys VALUES ('8d7952775e9f1ec372d9a8a1394d824ebfd1293071c23bbc18a7955f12ed0216', '57c81adbcfc2ea0c5ea8a62a948dd3d7910b4ee05baab1eaf483b056fcfe2504', 13, '2026-12-25 15:37:35.394329+00');

INSERT INTO public.jobs VALUES (1, 'succeeded', 'mine', 'default', 'track', '{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "commit": {"sha": "b6589fc6ab0dc82cf12099d1c2d40ab994e8410c", "branch": "main", "time": "2025-03-01T10:00:00Z", "parent": null, "subject": "Commit 0", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}', 'admin', NULL, '2026-12-25 15:37:32.770864+00', '2026-12-25 15:37:32.887358+00');
INSERT INTO public.jobs VALUES (2, 'succeeded', 'mine', 'default', 'track', '{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "commit": {"sha": "356a192b7913b04c54574d18c28d46e6395428ab", "branch": "main", "time": "2025-03-01T10:01:00Z", "parent": null, "subject": "Commit 1", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}', 'admin', NULL, '2026-12-25 15:37:32.904605+00', '2026-12-25 15:37:32.937748+00');
INSERT INTO public.jobs VALUES (3, 'succeeded', 'mine', 'default', 'track', '{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "commit": {"sha": "da4b9237bacccdf19c0760cab7aec4a8359010b0", "branch": "main", "time": "2025-03-01T10:02:00Z", "parent": null, "subject": "Commit 2", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}', 'admin', NULL, '2026-12-25 15:37:32.957411+00', '2026-12-25 15:37:32.985402+00');
INSERT INTO public.jobs VALUES (4, 'succeeded', 'mine', 'default', 'track', '{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "commit": {"sha": "77de68daecd823babbb58edb1c8e14d7106e83bb", "branch": "main", "time": "2025-03-01T10:03:00Z", "parent": null, "subject": "Commit 3", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}', 'admin', NULL, '2026-12-25 15:37:32.999122+00', '2026-12-25 15:37:33.038124+00');
INSERT INTO public.jobs VALUES (5, 'succeeded', 'mine', 'default', 'track', '{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "commit": {"sha": "1b6453892473a467d07372d45eb05abc2031647a", "branch": "main", "time": "2025-03-01T10:04:00Z", "parent": null, "subject": "Commit 4", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}', 'admin', NULL, '2026-12-25 15:37:33.05719+00', '2026-12-25 15:37:33.093979+00');
INSERT INTO public.jobs VALUES (6, 'succeeded', 'mine', 'default', 'track', '{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "commit": {"sha": "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", "branch": "main", "time": "2025-03-01T10:05:00Z", "parent": null, "subject": "Commit 5", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}', 'admin', NULL, '2026-12-25 15:37:33.114627+00', '2026-12-25 15:37:33.166922+00');
INSERT INTO public.jobs VALUES (7, 'succeeded', 'mine', 'default', 'confirm', '{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "gemv", "kernel": "mine", "params": {"m": 512, "n": 512, "dtype": "f32", "layout": "col", "alpha": 1, "beta": 0}}], "commit": {"sha": "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", "branch": "main", "time": "2025-03-01T10:05:00Z", "parent": null, "subject": "Commit 5", "dirty": false, "main_branch": "main"}, "against": {"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "gemv", "kernel": "mine", "params": {"m": 512, "n": 512, "dtype": "f32", "layout": "col", "alpha": 1, "beta": 0}}], "commit": {"sha": "1b6453892473a467d07372d45eb05abc2031647a", "branch": "main", "time": "2025-03-01T10:04:00Z", "parent": null, "subject": "Commit 4", "dirty": false, "main_branch": "main"}}, "project": "default", "testbeds": ["h100"], "placement": "any", "priority": "high", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}', 'confirmation', NULL, '2026-12-25 15:37:33.432209+00', '2026-12-25 15:37:33.474087+00');
INSERT INTO public.jobs VALUES (8, 'failed', 'gemv tuned m=64 n=64', 'default', 'track', '{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "commit": null, "against": null, "project": "default", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false}', 'schedule #1', 'the disk is full', '2026-12-25 15:37:35.689259+00', '2026-12-25 15:37:35.765683+00');
INSERT INTO public.jobs VALUES (9, 'succeeded', 'gemv tuned m=64 n=64', 'default', 'track', '{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "commit": null, "against": null, "project": "default", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false}', 'schedule #1', NULL, '2026-12-25 15:37:35.96169+00', '2026-12-25 15:37:36.110161+00');
INSERT INTO public.jobs VALUES (10, 'queued', 'constant, two-passes, launcher, indexing', 'every-key', 'track', '{"operation": null, "suite": null, "manifest": "b0652d3c7932be8dc3152e2c0e6db03f2daf9bf9727938d661223ea33a62b852", "sources": {"kernels.cu": "a8725b3fb3b49b2246053ababd1644920934858ccb3782b0eb80c0e7ba27dc8f", "include/tile.cuh": "fd1c9c355d5bd22a12373b45211f2bcc623965ab6f2746efe2d1af0ace24fbaf", "lookup.py": "ba6e6b53cc064d62e9c5ecdaee79288b18f014173a28fc68b0de9c7f4a2a889a"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "commit": null, "against": null, "project": "every-key", "testbeds": [], "placement": "any", "priority": "low", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}', 'admin', NULL, '2026-12-25 15:37:36.232523+00', NULL);
INSERT INTO public.jobs VALUES (11, 'queued', 'gemv tuned m=64 n=64', 'default', 'track', '{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "commit": null, "against": null, "project": "default", "testbeds": ["h100"], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}', 'admin', NULL, '2026-12-25 15:37:36.272719+00', NULL);

INSERT INTO public.marks VALUES (16, '[2]', 16);

INSERT INTO public.mode_changes VALUES (1, 'orin-15w', 'orin-maxn', '15W', 'MAXN', '2026-12-25 15:37:36.725168+00', true);

INSERT INTO public.noise VALUES (1, 0.008638610318578065);

INSERT INTO public.notes VALUES (1, 4, 11, 'Café ☕', 'admin', '2026-12-25 15:37:35.55018+00');

INSERT INTO public.projects VALUES (1, 'default', 'main', 'https://git.example.com/commit/{sha}', '2026-12-25 15:37:32.76705+00');
INSERT INTO public.projects VALUES (2, 'imported', NULL, NULL, '2026-12-25 15:37:35.433912+00');
INSERT INTO public.projects VALUES (3, 'every-key', NULL, NULL, '2026-12-25 15:37:36.222287+00');

INSERT INTO public.regressions VALUES (1, 1, 'acknowledged', 'code', '2026-12-25 15:37:33.560624+00', NULL, true, false, 0, false);
INSERT INTO public.regressions VALUES (2, 1, 'fixed', 'environment', '2026-12-25 15:37:34.521072+00', '2026-12-25 15:37:35.029477+00', false, true, 0, false);

INSERT INTO public.results VALUES (1, 1, 1, '', 1740823200000000, 1798213052833998, false, 'head', 'ok', 6.005650292428084e-06, NULL, '0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', NULL, 0.058442995077271805, 0.002, 32, 1, 0, 0, 1, 256, 2, 1e-07, 0.01);
INSERT INTO public.results VALUES (2, 1, 2, '', 1740823260000000, 1798213052922520, false, 'head', 'ok', 5.991620531371793e-06, NULL, '0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', NULL, 0.05857984307224328, 0.002, 32, 1, 0, 0, 1, 256, 2, 1e-07, 0.01);
INSERT INTO public.results VALUES (3, 1, 3, '', 1740823320000000, 1798213052972366, false, 'head', 'ok', 5.995921713311529e-06, NULL, '0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', NULL, 0.05853782074855357, 0.002, 32, 1, 0, 0, 1, 256, 2, 1e-07, 0.01);
INSERT INTO public.results VALUES (4, 1, 4, '', 1740823380000000, 1798213053017949, false, 'head', 'ok', 6.0022230214047635e-06, NULL, '0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', NULL, 0.05847636604380039, 0.002, 32, 1, 0, 0, 1, 256, 2, 1e-07, 0.01);
INSERT INTO public.results VALUES (5, 1, 5, '', 1740823440000000, 1798213053075202, false, 'head', 'ok', 5.993901906634872e-06, NULL, '0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', NULL, 0.058557546643809556, 0.002, 32, 1, 0, 0, 1, 256, 2, 1e-07, 0.01);
INSERT INTO public.results VALUES (6, 1, 6, '', 1740823500000000, 1798213053150099, false, 'head', 'ok', 7.199480735835947e-06, NULL, 'f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871', NULL, 0.048751875774751485, 0.002, 64, 1, 0, 0, 1, 256, 2, 1e-07, 0.01);
INSERT INTO public.results VALUES (7, 1, 7, NULL, 1740823500000000, 1798213053458105, false, 'head', 'ok', 7.201290214708379e-06, NULL, 'f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871', NULL, 0.048739625818622, 0.002, 64, 1, 0, 0, 1, 256, 2, 1e-07, 0.01);
INSERT INTO public.results VALUES (8, 1, 7, NULL, 1740823500000000, 1798213053458105, false, 'base', 'ok', 5.995013404708374e-06, NULL, '0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', NULL, 0.05854668985402615, 0.002, 32, 1, 0, 0, 1, 256, 2, 1e-07, 0.01);
INSERT INTO public.results VALUES (9, 2, 8, '', 1740823200000000, 1798213053776226, false, 'head', 'unchecked', 0.002, NULL, NULL, 0.5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (10, 3, 8, '', 1740823200000000, 1798213053776226, false, 'head', 'unchecked', 0.001, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (11, 4, 8, '', 1740823200000000, 1798213053776226, false, 'head', 'unchecked', 0.005, 'A hot room.', NULL, 0.2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (12, 2, 9, '', 1740823260000000, 1798213054025161, false, 'head', 'unchecked', 0.002001, NULL, NULL, 0.4997501249375312, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (13, 3, 9, '', 1740823260000000, 1798213054025161, false, 'head', 'unchecked', 0.001, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (14, 4, 9, '', 1740823260000000, 1798213054025161, false, 'head', 'unchecked', 0.005, NULL, NULL, 0.2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (15, 2, 10, '', 1740823320000000, 1798213054294058, false, 'head', 'error', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (16, 3, 10, '', 1740823320000000, 1798213054294058, false, 'head', 'unchecked', 0.001, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (17, 4, 10, '', 1740823320000000, 1798213054294058, false, 'head', 'unchecked', 0.005, NULL, NULL, 0.2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (18, 2, 11, '', 1740823380000000, 1798213054811023, false, 'head', 'unchecked', 0.002002, NULL, NULL, 0.4995004995004995, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (19, 3, 11, '', 1740823380000000, 1798213054811023, false, 'head', 'unchecked', 0.001, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (20, 4, 11, '', 1740823380000000, 1798213054811023, false, 'head', 'unchecked', 0.005, NULL, NULL, 0.2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (21, 2, 12, 'faster', 1740823740000000, 1798213055357043, true, 'head', 'unchecked', 0.0019, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (22, 5, 13, '', 1798213055383082, 1798213055383082, false, 'head', 'unchecked', 3.5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (23, 6, 14, '', 1740823200000000, 1740823200000000, false, 'head', 'unchecked', 4.15e-05, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (24, 7, 14, '', 1740823200000000, 1740823200000000, false, 'head', 'unchecked', 0.00016, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (25, 8, 15, '', 1798213056072721, 1798213056072721, false, 'head', 'unchecked', 0.001, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (26, 2, 16, '', 1798213058380694, 1798213058380694, false, 'head', 'unchecked', 0.002, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO public.rules VALUES (1, '*', '*', '*', 'new-*', '*', '*', 0.05, NULL, 'Noisy.');

INSERT INTO public.runs VALUES (1, 1, 1, 'stand-in', 'track', 1, NULL, 'b6589fc6ab0dc82cf12099d1c2d40ab994e8410c', 'main', NULL, 'Commit 0', '2025-03-01 10:00:00+00', false, false, '', 1740823200000000, '2026-12-25 15:37:32.833998+00', '2026-12-25 15:37:32.857516+00', '3092a88628e31be5', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '{"ok": 1}');
INSERT INTO public.runs VALUES (2, 1, 1, 'stand-in', 'track', 2, NULL, '356a192b7913b04c54574d18c28d46e6395428ab', 'main', NULL, 'Commit 1', '2025-03-01 10:01:00+00', false, false, '', 1740823260000000, '2026-12-25 15:37:32.92252+00', '2026-12-25 15:37:32.933481+00', '3092a88628e31be5', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '{"ok": 1}');
INSERT INTO public.runs VALUES (3, 1, 1, 'stand-in', 'track', 3, NULL, 'da4b9237bacccdf19c0760cab7aec4a8359010b0', 'main', NULL, 'Commit 2', '2025-03-01 10:02:00+00', false, false, '', 1740823320000000, '2026-12-25 15:37:32.972366+00', '2026-12-25 15:37:32.981806+00', '3092a88628e31be5', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '{"ok": 1}');
INSERT INTO public.runs VALUES (4, 1, 1, 'stand-in', 'track', 4, NULL, '77de68daecd823babbb58edb1c8e14d7106e83bb', 'main', NULL, 'Commit 3', '2025-03-01 10:03:00+00', false, false, '', 1740823380000000, '2026-12-25 15:37:33.017949+00', '2026-12-25 15:37:33.034367+00', '3092a88628e31be5', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '{"ok": 1}');
INSERT INTO public.runs VALUES (5, 1, 1, 'stand-in', 'track', 5, NULL, '1b6453892473a467d07372d45eb05abc2031647a', 'main', NULL, 'Commit 4', '2025-03-01 10:04:00+00', false, false, '', 1740823440000000, '2026-12-25 15:37:33.075202+00', '2026-12-25 15:37:33.086956+00', '3092a88628e31be5', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '{"ok": 1}');
INSERT INTO public.runs VALUES (6, 1, 1, 'stand-in', 'track', 6, NULL, 'ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4', 'main', NULL, 'Commit 5', '2025-03-01 10:05:00+00', false, false, '', 1740823500000000, '2026-12-25 15:37:33.150099+00', '2026-12-25 15:37:33.163082+00', '3092a88628e31be5', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '{"ok": 1}');
INSERT INTO public.runs VALUES (7, 1, 1, 'stand-in', 'confirm', 7, NULL, 'ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4', 'main', NULL, 'Commit 5', '2025-03-01 10:05:00+00', false, false, NULL, 1740823500000000, '2026-12-25 15:37:33.458105+00', '2026-12-25 15:37:33.469109+00', '3092a88628e31be5', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '{"ok": 2}');
INSERT INTO public.runs VALUES (8, 1, 2, 'posted', 'track', NULL, NULL, 'b6589fc6ab0dc82cf12099d1c2d40ab994e8410c', 'main', NULL, 'Commit 0', '2025-03-01 10:00:00+00', false, false, '', 1740823200000000, '2026-12-25 15:37:33.776226+00', '2026-12-25 15:37:33.776478+00', '2158e6c192e4d47f', NULL, '{"unchecked": 3}');
INSERT INTO public.runs VALUES (9, 1, 2, 'posted', 'track', NULL, NULL, '356a192b7913b04c54574d18c28d46e6395428ab', 'main', NULL, 'Commit 1', '2025-03-01 10:01:00+00', false, false, '', 1740823260000000, '2026-12-25 15:37:34.025161+00', '2026-12-25 15:37:34.025399+00', '2158e6c192e4d47f', NULL, '{"unchecked": 3}');
INSERT INTO public.runs VALUES (10, 1, 2, 'posted', 'track', NULL, NULL, 'da4b9237bacccdf19c0760cab7aec4a8359010b0', 'main', NULL, 'Commit 2', '2025-03-01 10:02:00+00', false, false, '', 1740823320000000, '2026-12-25 15:37:34.294058+00', '2026-12-25 15:37:34.294262+00', '2ce15f5b63f19c71', NULL, '{"error": 1, "unchecked": 2}');
INSERT INTO public.runs VALUES (11, 1, 2, 'posted', 'track', NULL, NULL, '77de68daecd823babbb58edb1c8e14d7106e83bb', 'main', NULL, 'Commit 3', '2025-03-01 10:03:00+00', false, false, '', 1740823380000000, '2026-12-25 15:37:34.811023+00', '2026-12-25 15:37:34.811201+00', '2ce15f5b63f19c71', NULL, '{"unchecked": 3}');
INSERT INTO public.runs VALUES (12, 1, 2, 'posted', 'track', NULL, NULL, '0ade7c2cf97f75d009975f4d720d1fa6c19f4897', 'faster', NULL, 'Commit 9', '2025-03-01 10:09:00+00', true, false, 'faster', 1740823740000000, '2026-12-25 15:37:35.357043+00', '2026-12-25 15:37:35.357266+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (13, 1, 2, 'posted', 'track', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, false, '', 1798213055383082, '2026-12-25 15:37:35.383082+00', '2026-12-25 15:37:35.383233+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (14, 2, 3, 'csv', 'track', NULL, 'dfdf19cb65b642f2564e7d38fcdc3435c2f1dcd57b097ff7733d80b48bdb302b', NULL, NULL, NULL, NULL, NULL, false, false, '', 1740823200000000, '2025-03-01 10:00:00+00', '2026-12-25 15:37:35.435816+00', '44136fa355b3678a', NULL, '{"unchecked": 2}');
INSERT INTO public.runs VALUES (15, 1, 1, 'stand-in', 'track', 9, NULL, NULL, NULL, NULL, NULL, NULL, false, false, '', 1798213056072721, '2026-12-25 15:37:36.072721+00', '2026-12-25 15:37:36.104931+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (16, 1, 2, 'posted', 'track', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, false, '', 1798213058380694, '2026-12-25 15:37:38.380694+00', '2026-12-25 15:37:38.380816+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');

INSERT INTO public.samples VALUES (1, '\xfdf34864bc42d93ed6fe23158015d93ee9f389525e23d93ebabea97caf37d93e50263827db1cd93e86de1a691f2fd93e6e99c40bfc33d93e63ae5b987020d93e1a79ef9f3117d93ecb95c8cd4434d93e8598069dbb43d93ee496316e0024d93e', '2026-12-25 15:37:32.880773+00');
INSERT INTO public.samples VALUES (2, '\x2e517906a133d93e3a2dd1c47f06d93e4db407b75514d93e186ba6ba9a28d93e0c8ebe70d60dd93e4e8e0ac60f20d93e90cf5c80e924d93e715937bd6911d93ed21d564c3008d93ef0b1dd163225d93e71fa94a69f34d93ea6e3bc71f714d93e', '2026-12-25 15:37:32.936817+00');
INSERT INTO public.samples VALUES (3, '\xde3954aa4238d93eeaa77c1d190bd93e9ddd9d9af118d93ed05ad7573a2dd93e172baa227112d93ef5ce53d1ad24d93e607dd86f8829d93efe2d58170516d93e41687ef4c90cd93eb259b013d129d93ee7033b794139d93e10c80b739319d93e', '2026-12-25 15:37:32.984606+00');
INSERT INTO public.samples VALUES (4, '\xf0c52da60b3fd93ef61fd5f2d511d93e101c9129b21fd93e17cfd65b0034d93e85f7cef12f19d93e83f98688712bd93ebcb05b754d30d93e616deadcc41cd93e473f4a3e8713d93e588dbe2c9630d93eb832a2b90a40d93e9df3892d5420d93e', '2026-12-25 15:37:33.037267+00');
INSERT INTO public.samples VALUES (5, '\x9d3187e51536d93e0047b83df008d93e6ef02e89c716d93e9cfb99860e2bd93ee22ec5a04710d93e7ed0d1bc8222d93e82962df05c27d93e56ee7546db13d93e695c66efa00ad93e55ccc18da527d93ed9a9749e1437d93e5cd8a7536917d93e', '2026-12-25 15:37:33.093025+00');
INSERT INTO public.samples VALUES (6, '\xc8cb37193948de3e4ea28acdfe11de3e276589c69e22de3e84e3e7d9f93ade3e63ade732d01ade3e1bd21d06b630de3ea9b5d5128a36de3ec0549a031c1fde3e16aacb860614de3ec4126a4be136de3e8b91e40d6b49de3e1b71ae1b6123de3e', '2026-12-25 15:37:33.166022+00');
INSERT INTO public.samples VALUES (7, '\xd0aab3e32b4ade3e27bcd01aee13de3e989ba5258f24de3e52f130caeb3cde3e8b666c11c01cde3e66b4524da732de3e1bd70aba7b38de3ecd9fe2280c21de3e4b6082f5f515de3eaadc3bf8d238de3ed9fa0fec5d4bde3eed984b875125de3e', '2026-12-25 15:37:33.472644+00');
INSERT INTO public.samples VALUES (8, '\x853f38494837d93e3b98be7c200ad93e2b796a70f817d93e4ef74264402cd93e2c7403397811d93ecce19e32b423d93eb9f6f2a08e28d93e91f22b0a0c15d93ea927f742d10bd93e5ea9f941d728d93eac533d0e4738d93e989a91429a18d93e', '2026-12-25 15:37:33.472644+00');

INSERT INTO public.schedules VALUES (1, 'nightly', 'default', '0 3 * * *', 'UTC', false, '{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "commit": null, "against": null, "project": "default", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false}', '2026-12-25 15:37:35.606115+00', 0, '2026-12-26 03:00:00+00', '2026-12-25 15:37:35.964015+00', 9, false, NULL, 1);

INSERT INTO public.series VALUES (1, 1, 1, 'gemv', 'mine', false, '{"m": 512, "n": 512, "dtype": "f32", "layout": "col", "alpha": 1, "beta": 0}', 'time', 'stand-in', 's', 'lower', NULL, NULL, 524288, 1052672, 'f32', 'f6d7f2a876c279cab28a5e08de03116c', 'gemv mine m=512 n=512 dtype=f32 layout=col alpha=1 beta=0 time h100', 'gemv	alpha=011 beta=010 dtype=f0232 layout=col m=03512 n=03512	h03100	mine', '', false);
INSERT INTO public.series VALUES (2, 1, 2, NULL, 'reduce', false, '{}', 'time', 'posted', 's', 'lower', 'cublas', '78d3c1b52cefaa50e225145064e7fd9c', NULL, NULL, NULL, '8690c0d2b04dc22bcba2c818016a7fb1', ' reduce  time bench', '~	reduce		bench', '', false);
INSERT INTO public.series VALUES (3, 1, 2, NULL, 'cublas', false, '{}', 'time', 'posted', 's', 'lower', 'cublas', '78d3c1b52cefaa50e225145064e7fd9c', NULL, NULL, NULL, '78d3c1b52cefaa50e225145064e7fd9c', ' cublas  time bench', '~	cublas		bench', '', false);
INSERT INTO public.series VALUES (4, 1, 2, NULL, 'new-name', false, '{}', 'time', 'posted', 's', 'lower', 'cublas', '78d3c1b52cefaa50e225145064e7fd9c', NULL, NULL, NULL, '82b88ccd580482c35fefab093d377c32', ' new-name  time bench', '~	new-name		bench', '', false);
INSERT INTO public.series VALUES (5, 1, 2, NULL, 'throughput', false, '{}', 'GB/s', 'posted', 'GB/s', NULL, NULL, NULL, NULL, NULL, NULL, '54094f235a06cadfd47c24162e4431f9', ' throughput  gb/s bench', '~	throughput		bench', '', false);
INSERT INTO public.series VALUES (6, 2, 3, NULL, 'softmax', false, '{"n": 1024}', 'time', 'csv', 's', 'lower', NULL, NULL, NULL, NULL, NULL, 'a1c212a148b3335311160c5bc01ebc98', ' softmax n=1024 time archive', '~	softmax	n=041024	archive', '', false);
INSERT INTO public.series VALUES (7, 2, 3, NULL, 'softmax', false, '{"n": 4096}', 'time', 'csv', 's', 'lower', NULL, NULL, NULL, NULL, NULL, 'b6ecec029ee162bc9161cc63b0d97682', ' softmax n=4096 time archive', '~	softmax	n=044096	archive', '', false);
INSERT INTO public.series VALUES (8, 1, 1, 'gemv', 'tuned', false, '{}', 'time', 'stand-in', 's', 'lower', NULL, NULL, NULL, NULL, NULL, '0a6f409a1e5f2077243626bf15713663', 'gemv tuned  time h100', 'gemv		h03100	tuned', '', false);

INSERT INTO public.series_keys VALUES ('0a6f409a1e5f2077243626bf15713663', 8);
INSERT INTO public.series_keys VALUES ('54094f235a06cadfd47c24162e4431f9', 5);
INSERT INTO public.series_keys VALUES ('78d3c1b52cefaa50e225145064e7fd9c', 3);
INSERT INTO public.series_keys VALUES ('82b88ccd580482c35fefab093d377c32', 4);
INSERT INTO public.series_keys VALUES ('8690c0d2b04dc22bcba2c818016a7fb1', 2);
INSERT INTO public.series_keys VALUES ('a1c212a148b3335311160c5bc01ebc98', 6);
INSERT INTO public.series_keys VALUES ('b6ecec029ee162bc9161cc63b0d97682', 7);
INSERT INTO public.series_keys VALUES ('ddb9b59792d137324ebc6e7a04a597fd', 4);
INSERT INTO public.series_keys VALUES ('f6d7f2a876c279cab28a5e08de03116c', 1);

INSERT INTO public.silences VALUES ('orin', 'worker 239fe5e3a0de4aaaa4e1b98ecc729889 2026-12-25T15:37:36.727755+00:00');

INSERT INTO public.source_uses VALUES ('0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', 1);
INSERT INTO public.source_uses VALUES ('a8725b3fb3b49b2246053ababd1644920934858ccb3782b0eb80c0e7ba27dc8f', 3);
INSERT INTO public.source_uses VALUES ('b0652d3c7932be8dc3152e2c0e6db03f2daf9bf9727938d661223ea33a62b852', 3);
INSERT INTO public.source_uses VALUES ('b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4', 1);
INSERT INTO public.source_uses VALUES ('ba6e6b53cc064d62e9c5ecdaee79288b18f014173a28fc68b0de9c7f4a2a889a', 3);
INSERT INTO public.source_uses VALUES ('f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871', 1);
INSERT INTO public.source_uses VALUES ('fd1c9c355d5bd22a12373b45211f2bcc623965ab6f2746efe2d1af0ace24fbaf', 3);

INSERT INTO public.sources VALUES ('0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', '// cost
1.0
');
INSERT INTO public.sources VALUES ('a8725b3fb3b49b2246053ababd1644920934858ccb3782b0eb80c0e7ba27dc8f', '// Signatures for the manifest to name. Nothing here is run.
#include <cuda.h>

#include "tile.cuh"

__constant__ REAL X_CONST[COLUMNS];

template <class T, int THREADS>
__global__ void gemv(const T* A, const T* y, T* out, int2 size, T alpha, T beta, void* unused) {}

__global__ void gather(const __grid_constant__ CUtensorMap table, const int* index, float* partial,
                       float gain) {}

__global__ void spread(const float* partial, float* out, int count) {}

void launch(const float* table, const int* index, float* out, int n, cudaStream_t stream) {}
');
INSERT INTO public.sources VALUES ('b0652d3c7932be8dc3152e2c0e6db03f2daf9bf9727938d661223ea33a62b852', '# Every key that a manifest may have. It is planned, and never compiled.
version = 1

[build]
compiler = "nvcc"
std = "c++17"
flags = ["--use_fast_math"]
include_dirs = ["include"]
skip_headers = ["helper_cuda.h"]

[defaults]
timeout_s = 30

[[kernel]]
name = "constant"
summary = "The vector lies in constant memory."
kind = "cuda"
source = "kernels.cu"
entry = "gemv<{type}, {threads}>"
operation = "gemv"
dtype = ["f32", "f64"]
math = "ieee"
layout = { A = "row" }
scalars = { alpha = 1.5, beta = 0.5 }
sweep = { threads = [128, 256] }
let = { blocks = "min(cdiv(m, threads), 4 * sm_count)" }
require = ["n * element_bytes <= 65536"]
defines = { COLUMNS = "n", EXACT = true, SCALE = 0.5, REAL = "{type}" }
constants = { X_CONST = "x" }
args = ["A", "y + 0", "out", "{i32:m, i32:n}", "type:alpha", "type:beta", "null"]
block = ["threads"]
grid = ["blocks", 1, 1]
shared_bytes = "next_pow2(threads) << 2 if sm >= 80 else 0"
cooperative = true
tolerance = 1e-4
shapes.quick = [{ m = 512, n = 512 }, { m = 64, n = 32768 }]
shapes.nightly = [{ m = 40000, n = 4096 }]

[[kernel]]
name = "two-passes"
source = "kernels.cu"
operation = "lookup"
scratch.partial = { dtype = "acc", shape = ["n"] }
zeroed = ["partial"]
tensor_maps.table_map = { buffer = "table", box = [8, 32], swizzle = 128 }

[[kernel.steps]]
entry = "gather"
args = ["table_map", "index", "partial", "f32:gain / sqrt(width)"]
block = ["TILE"]
grid = ["n"]
shared_bytes = 1024
cooperative = false

[[kernel.steps]]
source = "kernels.cu"
entry = "spread"
args = ["partial", "out", "i32:n * width"]
block = [128]
grid = ["n"]

[[kernel]]
name = "launcher"
kind = "host"
source = "kernels.cu"
entry = "launch"
operation = "lookup"
args = ["table", "index", "out", "i32:n", "stream"]

[[kernel]]
name = "indexing"
kind = "python"
entry = "lookup.py:indexing"
operation = "lookup"
args = ["table", "index", "gain"]
arrays = "cupy"
files = ["include/tile.cuh"]

[operations.lookup]
summary = "Rows of a table, by their indices."
buffers.table = { shape = ["entries", "width"], layout = "row", init = "uniform" }
buffers.index = { dtype = "i32", shape = ["n"], range = [0, "entries"] }
buffers.out = { shape = ["n", "width"], role = "out", tolerance = 1e-5 }
dtype = "f32"
scalars = { gain = 2.0 }
shapes = [{ entries = 1024, width = 64, n = 256 }]
flops = "n * width"
bytes = "4 * n * (2 * width + 1)"
tolerance = 1e-6
reference = "lookup.py:indexing"
baseline = "indexing"
');
INSERT INTO public.sources VALUES ('b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4', '
[[kernel]]
name = "mine"
source = "k.cu"
entry = "gemv"
operation = "gemv"
args = ["A", "x", "out", "i32:m", "i32:n"]
block = [256]
grid = ["cdiv(m, 256)"]
shapes = [{ m = 512, n = 512 }]
');
INSERT INTO public.sources VALUES ('ba6e6b53cc064d62e9c5ecdaee79288b18f014173a28fc68b0de9c7f4a2a889a', 'def indexing(table, index, gain):
    return gain * table[index]
');
INSERT INTO public.sources VALUES ('f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871', '// cost
1.2
');
INSERT INTO public.sources VALUES ('fd1c9c355d5bd22a12373b45211f2bcc623965ab6f2746efe2d1af0ace24fbaf', '#define TILE 64
');

INSERT INTO public.tasks VALUES (1, 1, 'succeeded', 1, '{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}', NULL, NULL, 1, 'f59c420369bb457bb2c883955db63b24', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', 'a799dc696d9a47d7ae7cbdb95c9b8e37', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', 'Done.', NULL, 1, '2026-12-25 15:37:32.833998+00', '2026-12-25 15:37:32.887358+00');
INSERT INTO public.tasks VALUES (2, 2, 'succeeded', 1, '{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}', NULL, NULL, 1, '9914b00bd67e400a8e075674e57b1531', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', 'a799dc696d9a47d7ae7cbdb95c9b8e37', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', 'Done.', NULL, 2, '2026-12-25 15:37:32.92252+00', '2026-12-25 15:37:32.937748+00');
INSERT INTO public.tasks VALUES (3, 3, 'succeeded', 1, '{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}', NULL, NULL, 1, 'ad1bd1dad1674b1a999d2fa9bf9034d3', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', 'a799dc696d9a47d7ae7cbdb95c9b8e37', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', 'Done.', NULL, 3, '2026-12-25 15:37:32.972366+00', '2026-12-25 15:37:32.985402+00');
INSERT INTO public.tasks VALUES (4, 4, 'succeeded', 1, '{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}', NULL, NULL, 1, '07187e8386d248938aedcf34bfcfa5c7', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', 'a799dc696d9a47d7ae7cbdb95c9b8e37', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', 'Done.', NULL, 4, '2026-12-25 15:37:33.017949+00', '2026-12-25 15:37:33.038124+00');
INSERT INTO public.tasks VALUES (5, 5, 'succeeded', 1, '{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}', NULL, NULL, 1, 'f801bc2fac0d4f38a4ecc19b0a3193ce', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', 'a799dc696d9a47d7ae7cbdb95c9b8e37', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', 'Done.', NULL, 5, '2026-12-25 15:37:33.075202+00', '2026-12-25 15:37:33.093979+00');
INSERT INTO public.tasks VALUES (6, 6, 'succeeded', 1, '{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}', NULL, NULL, 1, 'cf332fc11308416fbe3bb3632cf45d81', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', 'a799dc696d9a47d7ae7cbdb95c9b8e37', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', 'Done.', NULL, 6, '2026-12-25 15:37:33.150099+00', '2026-12-25 15:37:33.166922+00');
INSERT INTO public.tasks VALUES (7, 7, 'succeeded', 0, '{"project":"default","backends":["cuda"],"host_code":false,"selectors":["h100"],"testbed":null,"follows_gpu":false}', NULL, NULL, 1, 'ac4cd4d020e04fc4850e2c5edb159e42', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', 'a799dc696d9a47d7ae7cbdb95c9b8e37', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', 'Done.', NULL, 7, '2026-12-25 15:37:33.458105+00', '2026-12-25 15:37:33.474087+00');
INSERT INTO public.tasks VALUES (8, 8, 'failed', 1, '{"project":"default","backends":["cpu","cuda"],"host_code":false,"selectors":[],"testbed":"h100","follows_gpu":true}', 3600, '2026-12-25 16:37:35.690645+00', 1, '21dde9290cea47c7a8bd8e6393c10e09', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '804d4af7fdd741ceb881705e8ba3af93', 'GPU-h100', 'h100', NULL, '{}', '', '', 'the disk is full', NULL, '2026-12-25 15:37:35.741803+00', '2026-12-25 15:37:35.765683+00');
INSERT INTO public.tasks VALUES (9, 9, 'succeeded', 1, '{"project":"default","backends":["cpu","cuda"],"host_code":false,"selectors":[],"testbed":"h100","follows_gpu":true}', 3600, '2026-12-25 16:37:35.963267+00', 1, '3329174c3ba74653b6fb22e2a9ed5963', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '804d4af7fdd741ceb881705e8ba3af93', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', '', NULL, 15, '2026-12-25 15:37:36.072721+00', '2026-12-25 15:37:36.110161+00');
INSERT INTO public.tasks VALUES (10, 10, 'queued', 2, '{"project":"every-key","backends":["cuda"],"host_code":true,"selectors":[],"testbed":null,"follows_gpu":true}', NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, '{}', '', '', NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES (11, 11, 'queued', 1, '{"project":"default","backends":["cpu","cuda"],"host_code":false,"selectors":["h100"],"testbed":null,"follows_gpu":true}', NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, '{}', '', '', NULL, NULL, NULL, NULL);

INSERT INTO public.testbeds VALUES (1, 'h100', 'cuda', 'H100', 'GPU-h100', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '2026-12-25 15:37:32.746966+00');
INSERT INTO public.testbeds VALUES (2, 'bench', NULL, NULL, NULL, NULL, '2026-12-25 15:37:33.775097+00');
INSERT INTO public.testbeds VALUES (3, 'archive', NULL, NULL, NULL, NULL, '2026-12-25 15:37:35.435043+00');
INSERT INTO public.testbeds VALUES (4, 'orin-15w', 'cuda', 'Orin', 'orin', NULL, '2026-12-25 15:37:36.673565+00');
INSERT INTO public.testbeds VALUES (5, 'orin-maxn', 'cuda', 'Orin', 'orin', NULL, '2026-12-25 15:37:36.718717+00');

INSERT INTO public.tokens VALUES (1, 'ci', 'da96223d1a92b2ee52e4a9772c3fb0f722768efa0b9b830580a4311caea4b95c', 'submit', NULL, false, '2026-12-25 15:37:32.42247+00', '2026-12-25 15:37:32.448008+00', NULL);

INSERT INTO public.triage VALUES (1, 1, '2026-12-25 15:37:33.709932+00', 'acknowledged', 'Looking into it.', 'admin');
INSERT INTO public.triage VALUES (2, 2, '2026-12-25 15:37:35.029616+00', 'fixed', 'Closed itself: the kernel works again at 77de68daec.', NULL);

INSERT INTO public.workers VALUES ('239fe5e3a0de4aaaa4e1b98ecc729889', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', NULL, 5, 'orin-maxn', '["orin-15w"]', 'cuda', 'orin', '{"backend": "cuda", "model": "Orin", "uuid": "orin", "index": null, "sm": 87, "memory_bytes": null, "power_mode": "MAXN", "integrated": false}', 'box', '0', '{"backend": "cuda", "arch": "sm_87", "model": "Orin", "host": "box", "power_mode": "MAXN"}', false, '{}', NULL, false, '2026-12-25 15:37:36.727755+00', '2026-12-25 15:37:37.127759+00', '2026-12-25 15:37:37.74468+00');
INSERT INTO public.workers VALUES ('804d4af7fdd741ceb881705e8ba3af93', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', NULL, 1, 'h100', '[]', 'cuda', 'GPU-h100', '{"backend": "cuda", "model": "H100", "uuid": "GPU-h100", "index": null, "sm": 90, "memory_bytes": null, "power_mode": null, "integrated": false}', 'box', '0', '{"backend": "cuda", "arch": "sm_90", "model": "H100", "host": "box"}', false, '{}', NULL, false, '2026-12-25 15:37:35.661059+00', '2026-12-25 15:38:35.661064+00', '2026-12-25 15:37:36.172825+00');

SELECT pg_catalog.setval('public.changes_id_seq', 2, true);

SELECT pg_catalog.setval('public.channels_id_seq', 1, true);

SELECT pg_catalog.setval('public.deliveries_id_seq', 9, true);

SELECT pg_catalog.setval('public.jobs_id_seq', 11, true);

SELECT pg_catalog.setval('public.marks_id_seq', 16, true);

SELECT pg_catalog.setval('public.mode_changes_id_seq', 1, true);

SELECT pg_catalog.setval('public.notes_id_seq', 1, true);

SELECT pg_catalog.setval('public.projects_id_seq', 3, true);

SELECT pg_catalog.setval('public.regressions_id_seq', 2, true);

SELECT pg_catalog.setval('public.results_id_seq', 26, true);

SELECT pg_catalog.setval('public.rules_id_seq', 1, true);

SELECT pg_catalog.setval('public.runs_id_seq', 16, true);

SELECT pg_catalog.setval('public.schedules_id_seq', 1, true);

SELECT pg_catalog.setval('public.series_id_seq', 8, true);

SELECT pg_catalog.setval('public.tasks_id_seq', 11, true);

SELECT pg_catalog.setval('public.testbeds_id_seq', 5, true);

SELECT pg_catalog.setval('public.tokens_id_seq', 1, true);

SELECT pg_catalog.setval('public.triage_id_seq', 2, true);

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);

ALTER TABLE ONLY public.browser_sessions
    ADD CONSTRAINT pk_browser_sessions PRIMARY KEY (cookie_hash);

ALTER TABLE ONLY public.changes
    ADD CONSTRAINT pk_changes PRIMARY KEY (id);

ALTER TABLE ONLY public.channels
    ADD CONSTRAINT pk_channels PRIMARY KEY (id);

ALTER TABLE ONLY public.commits
    ADD CONSTRAINT pk_commits PRIMARY KEY (project_id, sha);

ALTER TABLE ONLY public.confirmations
    ADD CONSTRAINT pk_confirmations PRIMARY KEY (result_id);

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT pk_deliveries PRIMARY KEY (id);

ALTER TABLE ONLY public.detector
    ADD CONSTRAINT pk_detector PRIMARY KEY (process_name);

ALTER TABLE ONLY public.environments
    ADD CONSTRAINT pk_environments PRIMARY KEY (hash);

ALTER TABLE ONLY public.evidence
    ADD CONSTRAINT pk_evidence PRIMARY KEY (result_id);

ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT pk_idempotency_keys PRIMARY KEY (key_hash);

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT pk_jobs PRIMARY KEY (id);

ALTER TABLE ONLY public.marks
    ADD CONSTRAINT pk_marks PRIMARY KEY (id);

ALTER TABLE ONLY public.mode_changes
    ADD CONSTRAINT pk_mode_changes PRIMARY KEY (id);

ALTER TABLE ONLY public.noise
    ADD CONSTRAINT pk_noise PRIMARY KEY (series_id);

ALTER TABLE ONLY public.notes
    ADD CONSTRAINT pk_notes PRIMARY KEY (id);

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT pk_projects PRIMARY KEY (id);

ALTER TABLE ONLY public.regressions
    ADD CONSTRAINT pk_regressions PRIMARY KEY (id);

ALTER TABLE ONLY public.results
    ADD CONSTRAINT pk_results PRIMARY KEY (id);

ALTER TABLE ONLY public.rules
    ADD CONSTRAINT pk_rules PRIMARY KEY (id);

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT pk_runs PRIMARY KEY (id);

ALTER TABLE ONLY public.samples
    ADD CONSTRAINT pk_samples PRIMARY KEY (result_id);

ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT pk_schedules PRIMARY KEY (id);

ALTER TABLE ONLY public.series
    ADD CONSTRAINT pk_series PRIMARY KEY (id);

ALTER TABLE ONLY public.series_keys
    ADD CONSTRAINT pk_series_keys PRIMARY KEY (key);

ALTER TABLE ONLY public.silences
    ADD CONSTRAINT pk_silences PRIMARY KEY (device_key);

ALTER TABLE ONLY public.source_uses
    ADD CONSTRAINT pk_source_uses PRIMARY KEY (hash, project_id);

ALTER TABLE ONLY public.sources
    ADD CONSTRAINT pk_sources PRIMARY KEY (hash);

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT pk_tasks PRIMARY KEY (id);

ALTER TABLE ONLY public.testbeds
    ADD CONSTRAINT pk_testbeds PRIMARY KEY (id);

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT pk_tokens PRIMARY KEY (id);

ALTER TABLE ONLY public.triage
    ADD CONSTRAINT pk_triage PRIMARY KEY (id);

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT pk_workers PRIMARY KEY (id);

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT uq_deliveries_subject_channel_id_occasion UNIQUE (subject, channel_id, occasion);

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT uq_projects_name UNIQUE (name);

ALTER TABLE ONLY public.testbeds
    ADD CONSTRAINT uq_testbeds_name UNIQUE (name);

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT uq_tokens_secret_hash UNIQUE (secret_hash);

CREATE INDEX ix_changes_after_result_id ON public.changes USING btree (after_result_id);

CREATE INDEX ix_changes_before_result_id ON public.changes USING btree (before_result_id);

CREATE INDEX ix_changes_end_position ON public.changes USING btree (end_position);

CREATE INDEX ix_changes_recovery_result_id ON public.changes USING btree (recovery_result_id);

CREATE INDEX ix_changes_regression_id ON public.changes USING btree (regression_id);

CREATE INDEX ix_changes_series_id ON public.changes USING btree (series_id);

CREATE INDEX ix_commits_project_id_parent ON public.commits USING btree (project_id, parent);

CREATE INDEX ix_confirmations_base_result_id ON public.confirmations USING btree (base_result_id);

CREATE INDEX ix_confirmations_created_at ON public.confirmations USING btree (created_at);

CREATE INDEX ix_confirmations_outcome ON public.confirmations USING btree (outcome);

CREATE INDEX ix_confirmations_series_id ON public.confirmations USING btree (series_id);

CREATE INDEX ix_confirmations_testbed_id ON public.confirmations USING btree (testbed_id);

CREATE INDEX ix_deliveries_channel_id ON public.deliveries USING btree (channel_id);

CREATE INDEX ix_deliveries_state_next_attempt_at ON public.deliveries USING btree (state, next_attempt_at);

CREATE INDEX ix_idempotency_keys_created_at ON public.idempotency_keys USING btree (created_at);

CREATE INDEX ix_jobs_project ON public.jobs USING btree (project);

CREATE INDEX ix_jobs_status_id ON public.jobs USING btree (status, id);

CREATE INDEX ix_notes_result_id ON public.notes USING btree (result_id);

CREATE INDEX ix_notes_series_id ON public.notes USING btree (series_id);

CREATE INDEX ix_regressions_project_id ON public.regressions USING btree (project_id);

CREATE INDEX ix_regressions_stale ON public.regressions USING btree (stale);

CREATE INDEX ix_regressions_state ON public.regressions USING btree (state);

CREATE INDEX ix_results_history ON public.results USING btree (series_id, line, "position", started_us, id);

CREATE INDEX ix_results_run_id ON public.results USING btree (run_id);

CREATE INDEX ix_runs_fingerprint ON public.runs USING btree (fingerprint);

CREATE INDEX ix_runs_job_id ON public.runs USING btree (job_id);

CREATE INDEX ix_runs_project_id_line_position ON public.runs USING btree (project_id, line, "position");

CREATE INDEX ix_runs_project_id_sha ON public.runs USING btree (project_id, sha);

CREATE INDEX ix_runs_testbed_id ON public.runs USING btree (testbed_id);

CREATE INDEX ix_samples_stored_at ON public.samples USING btree (stored_at);

CREATE INDEX ix_schedules_last_job_id ON public.schedules USING btree (last_job_id);

CREATE INDEX ix_series_deleted ON public.series USING btree (deleted);

CREATE INDEX ix_series_key ON public.series USING btree (key);

CREATE INDEX ix_series_keys_series_id ON public.series_keys USING btree (series_id);

CREATE INDEX ix_series_operation ON public.series USING btree (operation);

CREATE INDEX ix_series_project_id ON public.series USING btree (project_id);

CREATE INDEX ix_series_sort_key_id ON public.series USING btree (sort_key, id);

CREATE INDEX ix_series_testbed_id ON public.series USING btree (testbed_id);

CREATE INDEX ix_tasks_job_id ON public.tasks USING btree (job_id);

CREATE INDEX ix_tasks_lease ON public.tasks USING btree (lease);

CREATE INDEX ix_tasks_run_id ON public.tasks USING btree (run_id);

CREATE INDEX ix_tasks_status_rank_id ON public.tasks USING btree (status, rank, id);

CREATE INDEX ix_triage_regression_id ON public.triage USING btree (regression_id);

CREATE INDEX ix_workers_device_key ON public.workers USING btree (device_key);

CREATE INDEX ix_workers_testbed_id ON public.workers USING btree (testbed_id);

ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_after_result_id FOREIGN KEY (after_result_id) REFERENCES public.results(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_before_result_id FOREIGN KEY (before_result_id) REFERENCES public.results(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_recovery_result_id FOREIGN KEY (recovery_result_id) REFERENCES public.results(id) ON DELETE SET NULL;

ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_regression_id FOREIGN KEY (regression_id) REFERENCES public.regressions(id) ON DELETE SET NULL;

ALTER TABLE ONLY public.changes
    ADD CONSTRAINT fk_changes_series_id FOREIGN KEY (series_id) REFERENCES public.series(id) ON DELETE SET NULL;

ALTER TABLE ONLY public.commits
    ADD CONSTRAINT fk_commits_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.confirmations
    ADD CONSTRAINT fk_confirmations_base_result_id FOREIGN KEY (base_result_id) REFERENCES public.results(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.confirmations
    ADD CONSTRAINT fk_confirmations_result_id FOREIGN KEY (result_id) REFERENCES public.results(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.confirmations
    ADD CONSTRAINT fk_confirmations_series_id FOREIGN KEY (series_id) REFERENCES public.series(id) ON DELETE SET NULL;

ALTER TABLE ONLY public.confirmations
    ADD CONSTRAINT fk_confirmations_testbed_id FOREIGN KEY (testbed_id) REFERENCES public.testbeds(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT fk_deliveries_channel_id FOREIGN KEY (channel_id) REFERENCES public.channels(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.evidence
    ADD CONSTRAINT fk_evidence_result_id FOREIGN KEY (result_id) REFERENCES public.results(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.noise
    ADD CONSTRAINT fk_noise_series_id FOREIGN KEY (series_id) REFERENCES public.series(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.notes
    ADD CONSTRAINT fk_notes_result_id FOREIGN KEY (result_id) REFERENCES public.results(id) ON DELETE SET NULL;

ALTER TABLE ONLY public.notes
    ADD CONSTRAINT fk_notes_series_id FOREIGN KEY (series_id) REFERENCES public.series(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.regressions
    ADD CONSTRAINT fk_regressions_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.results
    ADD CONSTRAINT fk_results_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.results
    ADD CONSTRAINT fk_results_series_id FOREIGN KEY (series_id) REFERENCES public.series(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_environment_hash FOREIGN KEY (environment_hash) REFERENCES public.environments(hash);

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT fk_runs_testbed_id FOREIGN KEY (testbed_id) REFERENCES public.testbeds(id) ON DELETE RESTRICT;

ALTER TABLE ONLY public.samples
    ADD CONSTRAINT fk_samples_result_id FOREIGN KEY (result_id) REFERENCES public.results(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT fk_schedules_last_job_id FOREIGN KEY (last_job_id) REFERENCES public.jobs(id) ON DELETE SET NULL;

ALTER TABLE ONLY public.series_keys
    ADD CONSTRAINT fk_series_keys_series_id FOREIGN KEY (series_id) REFERENCES public.series(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.series
    ADD CONSTRAINT fk_series_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.series
    ADD CONSTRAINT fk_series_testbed_id FOREIGN KEY (testbed_id) REFERENCES public.testbeds(id) ON DELETE RESTRICT;

ALTER TABLE ONLY public.source_uses
    ADD CONSTRAINT fk_source_uses_hash FOREIGN KEY (hash) REFERENCES public.sources(hash);

ALTER TABLE ONLY public.source_uses
    ADD CONSTRAINT fk_source_uses_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT fk_tasks_job_id FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT fk_tasks_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE SET NULL;

ALTER TABLE ONLY public.triage
    ADD CONSTRAINT fk_triage_regression_id FOREIGN KEY (regression_id) REFERENCES public.regressions(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT fk_workers_testbed_id FOREIGN KEY (testbed_id) REFERENCES public.testbeds(id) ON DELETE CASCADE;

