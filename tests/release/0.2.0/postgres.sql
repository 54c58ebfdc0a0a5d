SELECT pg_catalog.set_config('search_path', '', false);




CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);



CREATE TABLE public.beliefs (
    series_id bigint NOT NULL,
    known double precision,
    since json,
    judged_run_id bigint NOT NULL,
    card_factors json NOT NULL,
    measured_at timestamp with time zone,
    overdue_at timestamp with time zone,
    silence_announced boolean NOT NULL
);



CREATE TABLE public.bisections (
    regression_id bigint NOT NULL,
    repository_id bigint,
    state character varying NOT NULL,
    version integer NOT NULL,
    change_id bigint NOT NULL,
    quest json,
    steps json NOT NULL,
    suspects json NOT NULL,
    job_ids json NOT NULL,
    summary character varying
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
    alert_due boolean NOT NULL,
    gradual boolean DEFAULT false NOT NULL,
    muted boolean DEFAULT false NOT NULL,
    told_size double precision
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
    created_at timestamp with time zone NOT NULL,
    digest boolean DEFAULT false NOT NULL
);



CREATE SEQUENCE public.channels_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE public.channels_id_seq OWNED BY public.channels.id;



CREATE TABLE public.chosen_commits (
    id bigint NOT NULL,
    repository_id bigint NOT NULL,
    sha character varying NOT NULL,
    subject character varying,
    state character varying NOT NULL,
    job_id bigint,
    error character varying,
    attempts integer NOT NULL,
    retry_at timestamp with time zone,
    created_at timestamp with time zone NOT NULL
);



CREATE SEQUENCE public.chosen_commits_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE public.chosen_commits_id_seq OWNED BY public.chosen_commits.id;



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



CREATE TABLE public.detection_queue (
    id bigint NOT NULL,
    series_ids json NOT NULL,
    run_id bigint
);



CREATE SEQUENCE public.detection_queue_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE public.detection_queue_id_seq OWNED BY public.detection_queue.id;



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



CREATE TABLE public.import_mappings (
    id bigint NOT NULL,
    project_id bigint NOT NULL,
    header character varying NOT NULL,
    content json NOT NULL,
    author character varying NOT NULL,
    saved_at timestamp with time zone NOT NULL
);



CREATE SEQUENCE public.import_mappings_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE public.import_mappings_id_seq OWNED BY public.import_mappings.id;



CREATE TABLE public.imported_runs (
    run_id bigint NOT NULL,
    import_id bigint NOT NULL
);



CREATE TABLE public.imports (
    id bigint NOT NULL,
    project_id bigint,
    filename character varying NOT NULL,
    format character varying NOT NULL,
    header character varying,
    testbeds json NOT NULL,
    author character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    finished boolean NOT NULL,
    value_columns json
);



CREATE SEQUENCE public.imports_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE public.imports_id_seq OWNED BY public.imports.id;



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



CREATE TABLE public.merges (
    id bigint NOT NULL,
    series_id bigint NOT NULL,
    series json NOT NULL,
    keys json NOT NULL,
    note_ids json NOT NULL,
    merged_at timestamp with time zone NOT NULL
);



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
    created_at timestamp with time zone NOT NULL,
    former_main_branch character varying,
    main_branch_chosen boolean DEFAULT false NOT NULL,
    tags json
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
    follow_ups integer NOT NULL,
    stale boolean NOT NULL,
    claimed_at_run_id bigint,
    heard_as json,
    merged_into bigint,
    held_until timestamp with time zone
);



CREATE SEQUENCE public.regressions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE public.regressions_id_seq OWNED BY public.regressions.id;



CREATE TABLE public.repositories (
    id bigint NOT NULL,
    project character varying NOT NULL,
    url character varying NOT NULL,
    settings json NOT NULL,
    hook_secret character varying NOT NULL,
    version integer NOT NULL,
    branch character varying,
    tip character varying,
    polled_at timestamp with time zone,
    next_poll_at timestamp with time zone,
    failed_polls integer NOT NULL,
    poll_error character varying,
    told character varying,
    messages integer NOT NULL
);



CREATE SEQUENCE public.repositories_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE public.repositories_id_seq OWNED BY public.repositories.id;



CREATE TABLE public.results (
    id bigint NOT NULL,
    series_id bigint NOT NULL,
    run_id bigint NOT NULL,
    branch_key character varying,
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
    first_call_s double precision,
    alias character varying,
    share_caveat character varying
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
    branch_key character varying,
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
    outages integer NOT NULL,
    follow boolean DEFAULT true NOT NULL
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
    default_branch_key character varying,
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
    series_id bigint NOT NULL,
    name json
);



CREATE TABLE public.signals (
    id bigint NOT NULL,
    topics json NOT NULL,
    sent_at timestamp with time zone NOT NULL
);



CREATE SEQUENCE public.signals_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE public.signals_id_seq OWNED BY public.signals.id;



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
    constraints character varying NOT NULL,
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



CREATE TABLE public.trend_queue (
    id bigint NOT NULL,
    run_id bigint,
    series_id bigint,
    project_id bigint
);



CREATE SEQUENCE public.trend_queue_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE public.trend_queue_id_seq OWNED BY public.trend_queue.id;



CREATE TABLE public.trends (
    series_id bigint NOT NULL,
    through_id bigint NOT NULL,
    result_id bigint NOT NULL,
    "position" bigint NOT NULL,
    started_us bigint NOT NULL,
    time_s double precision NOT NULL,
    status character varying NOT NULL,
    value double precision,
    source_hash character varying,
    vs_baseline double precision,
    share double precision,
    first_s double precision,
    settled_s double precision,
    level double precision,
    margin double precision NOT NULL,
    odd_s double precision,
    odd double precision,
    past bytea NOT NULL,
    points bytea NOT NULL,
    tail bytea,
    share_caveat character varying
);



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



CREATE TABLE public.unfit_cards (
    testbed_id bigint NOT NULL,
    device_uuid character varying NOT NULL,
    project character varying NOT NULL,
    reason character varying NOT NULL,
    since timestamp with time zone NOT NULL,
    last_unfit_at timestamp with time zone NOT NULL,
    recovered boolean NOT NULL,
    announced boolean NOT NULL
);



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



ALTER TABLE ONLY public.chosen_commits ALTER COLUMN id SET DEFAULT nextval('public.chosen_commits_id_seq'::regclass);



ALTER TABLE ONLY public.deliveries ALTER COLUMN id SET DEFAULT nextval('public.deliveries_id_seq'::regclass);



ALTER TABLE ONLY public.detection_queue ALTER COLUMN id SET DEFAULT nextval('public.detection_queue_id_seq'::regclass);



ALTER TABLE ONLY public.import_mappings ALTER COLUMN id SET DEFAULT nextval('public.import_mappings_id_seq'::regclass);



ALTER TABLE ONLY public.imports ALTER COLUMN id SET DEFAULT nextval('public.imports_id_seq'::regclass);



ALTER TABLE ONLY public.jobs ALTER COLUMN id SET DEFAULT nextval('public.jobs_id_seq'::regclass);



ALTER TABLE ONLY public.mode_changes ALTER COLUMN id SET DEFAULT nextval('public.mode_changes_id_seq'::regclass);



ALTER TABLE ONLY public.notes ALTER COLUMN id SET DEFAULT nextval('public.notes_id_seq'::regclass);



ALTER TABLE ONLY public.projects ALTER COLUMN id SET DEFAULT nextval('public.projects_id_seq'::regclass);



ALTER TABLE ONLY public.regressions ALTER COLUMN id SET DEFAULT nextval('public.regressions_id_seq'::regclass);



ALTER TABLE ONLY public.repositories ALTER COLUMN id SET DEFAULT nextval('public.repositories_id_seq'::regclass);



ALTER TABLE ONLY public.results ALTER COLUMN id SET DEFAULT nextval('public.results_id_seq'::regclass);



ALTER TABLE ONLY public.rules ALTER COLUMN id SET DEFAULT nextval('public.rules_id_seq'::regclass);



ALTER TABLE ONLY public.runs ALTER COLUMN id SET DEFAULT nextval('public.runs_id_seq'::regclass);



ALTER TABLE ONLY public.schedules ALTER COLUMN id SET DEFAULT nextval('public.schedules_id_seq'::regclass);



ALTER TABLE ONLY public.series ALTER COLUMN id SET DEFAULT nextval('public.series_id_seq'::regclass);



ALTER TABLE ONLY public.signals ALTER COLUMN id SET DEFAULT nextval('public.signals_id_seq'::regclass);



ALTER TABLE ONLY public.tasks ALTER COLUMN id SET DEFAULT nextval('public.tasks_id_seq'::regclass);



ALTER TABLE ONLY public.testbeds ALTER COLUMN id SET DEFAULT nextval('public.testbeds_id_seq'::regclass);



ALTER TABLE ONLY public.tokens ALTER COLUMN id SET DEFAULT nextval('public.tokens_id_seq'::regclass);



ALTER TABLE ONLY public.trend_queue ALTER COLUMN id SET DEFAULT nextval('public.trend_queue_id_seq'::regclass);



ALTER TABLE ONLY public.triage ALTER COLUMN id SET DEFAULT nextval('public.triage_id_seq'::regclass);



INSERT INTO public.alembic_version VALUES ('0012');



INSERT INTO public.beliefs VALUES (1, 7.202381287140461e-06, '[1740823500000000, 1798703186207087, 6]', 6, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (2, 0.002, '[1740823200000000, 1798703187176326, 8]', 11, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (3, 0.001, '[1740823200000000, 1798703187176326, 8]', 11, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (4, 0.005, '[1740823260000000, 1798703187410669, 9]', 11, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (5, 3.5, '[1798703188670563, 1798703188670563, 13]', 13, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (6, 4.15e-05, '[1740823200000000, 1740823200000000, 14]', 14, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (7, 0.00016, '[1740823200000000, 1740823200000000, 14]', 14, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (8, 0.001, '[1798703189266360, 1798703189266360, 15]', 15, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (9, 1.2, '[1798703189000004, 1798703191082364, 19]', 23, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (10, 5.15548, '[1798703195296790, 1798703195296790, 24]', 24, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (11, 618.3000000000029, '[1798703195296790, 1798703195296790, 24]', 24, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (12, 1819082752, '[1798703195296790, 1798703195296790, 24]', 24, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (13, 0.00416482, '[1798703195296790, 1798703195296790, 24]', 24, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (14, 4.12471e-06, '[1798703195296790, 1798703195296790, 24]', 24, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (16, 1, '[1798703195337867, 1798703195337867, 25]', 26, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (17, 2, '[1740823200000000, 1740823200000000, 27]', 27, '{}', NULL, NULL, false);
INSERT INTO public.beliefs VALUES (18, NULL, NULL, 0, '{}', NULL, NULL, false);



INSERT INTO public.bisections VALUES (3, 1, 'found', 3, 3, '{"good": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "bad": "52693f9efbc0cdae06195bc007857f5c96b58f9d", "testbed": "builder", "symptom": {"testbed": "builder", "operation": "solve", "kernel": "k", "params": {}, "metric": "time", "unit": "s", "direction": "lower", "is_baseline": false, "base": {"status": "unchecked", "value": 1.0, "runs": 1, "message": null, "fault": null, "result_id": 28, "series_id": 9, "taken_from": null}, "head": {"status": "unchecked", "value": 1.2, "runs": 1, "message": null, "fault": null, "result_id": 29, "series_id": 9, "taken_from": null}, "verdict": "slower", "change": 0.19999999999999996, "margin": 0.05, "noise_source": "assumed", "note": null, "fails": true, "allowed": false}}', '[{"sha": "311886beefdeeef66218631c7db94d874cad0e38", "subject": "Change 1", "job_id": 15, "verdict": "bad", "change": 0.19999999999999996}]', '["311886beefdeeef66218631c7db94d874cad0e38"]', '[]', 'Bisected: 311886beef is the first bad commit.');



INSERT INTO public.browser_sessions VALUES ('a217b5644305182818bd2110714a8e509277d5bb22adfc5497860d4e83b9ef57', 'da96223d1a92b2ee52e4a9772c3fb0f722768efa0b9b830580a4311caea4b95c', '2027-01-30 07:46:25.486901+00');



INSERT INTO public.changes VALUES (1, 1, 1, 5, 6, 'level', 'standing', true, 'code', true, 5.995921713311529e-06, 7.202381287140461e-06, 0.0009553266018031775, 0.20121336326831524, NULL, '[1, [1740823440000000, 1798703186126758, 5], [1740823500000000, 1798703186207087, 6], "1b6453892473a467d07372d45eb05abc2031647a", "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", false]', 1740823500000000, false, false, false, 0.20121336326831524);
INSERT INTO public.changes VALUES (2, 2, 2, 12, 15, 'failure', 'recovered', true, 'environment', false, 0.002001, NULL, 0, 1e+300, 18, '[2, [1740823260000000, 1798703187410669, 9], [1740823320000000, 1798703187648194, 10], "356a192b7913b04c54574d18c28d46e6395428ab", "da4b9237bacccdf19c0760cab7aec4a8359010b0", true]', 1740823320000000, false, false, false, 1e+300);
INSERT INTO public.changes VALUES (3, 9, 3, 28, 34, 'level', 'standing', true, 'code', true, 1, 1.2, 0, 0.19999999999999996, NULL, '[4, [1798703189000002, 1798703190993142, 18], [1798703189000003, 1798703192777744, 22], "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "311886beefdeeef66218631c7db94d874cad0e38", false]', 1798703189000003, false, false, false, 0.19999999999999996);



INSERT INTO public.channels VALUES (1, 'hook', 'http://127.0.0.1:40501/hook', 'the-secret-of-the-frozen-channel', 'http://127.0.0.1', '[]', '[]', 0, true, NULL, '2026-12-31 07:46:25.497478+00', false);



INSERT INTO public.chosen_commits VALUES (1, 1, 'da7809f902e0a289e63f89aad89c7bde637634a1', 'Change 1', 'measured', 10, NULL, 1, NULL, '2026-12-31 07:46:29.833041+00');
INSERT INTO public.chosen_commits VALUES (2, 1, 'a0b3e97073ff3c173cea9a5007a083c6278842ee', 'Change 2', 'measured', 11, NULL, 1, NULL, '2026-12-31 07:46:29.84089+00');
INSERT INTO public.chosen_commits VALUES (3, 1, 'c05852f93507f36ffe7b37e8cc5c65c58e8032be', 'Change 3', 'measured', 12, NULL, 1, NULL, '2026-12-31 07:46:29.843844+00');
INSERT INTO public.chosen_commits VALUES (4, 1, '52693f9efbc0cdae06195bc007857f5c96b58f9d', 'Change 2', 'measured', 13, NULL, 1, NULL, '2026-12-31 07:46:30.753478+00');
INSERT INTO public.chosen_commits VALUES (5, 1, '311886beefdeeef66218631c7db94d874cad0e38', 'Change 1', 'measured', 17, NULL, 1, NULL, '2026-12-31 07:46:34.920267+00');



INSERT INTO public.commits VALUES (1, '0ade7c2cf97f75d009975f4d720d1fa6c19f4897', NULL, '2025-03-01 10:09:00+00', 1740823740000000);
INSERT INTO public.commits VALUES (1, '1b6453892473a467d07372d45eb05abc2031647a', NULL, '2025-03-01 10:04:00+00', 1740823440000000);
INSERT INTO public.commits VALUES (1, '356a192b7913b04c54574d18c28d46e6395428ab', NULL, '2025-03-01 10:01:00+00', 1740823260000000);
INSERT INTO public.commits VALUES (1, '77de68daecd823babbb58edb1c8e14d7106e83bb', NULL, '2025-03-01 10:03:00+00', 1740823380000000);
INSERT INTO public.commits VALUES (1, 'ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4', NULL, '2025-03-01 10:05:00+00', 1740823500000000);
INSERT INTO public.commits VALUES (1, 'b6589fc6ab0dc82cf12099d1c2d40ab994e8410c', NULL, '2025-03-01 10:00:00+00', 1740823200000000);
INSERT INTO public.commits VALUES (1, 'da4b9237bacccdf19c0760cab7aec4a8359010b0', NULL, '2025-03-01 10:02:00+00', 1740823320000000);
INSERT INTO public.commits VALUES (3, '311886beefdeeef66218631c7db94d874cad0e38', 'c05852f93507f36ffe7b37e8cc5c65c58e8032be', '2026-12-31 07:46:29+00', 1798703189000005);
INSERT INTO public.commits VALUES (3, '52693f9efbc0cdae06195bc007857f5c96b58f9d', '311886beefdeeef66218631c7db94d874cad0e38', '2026-12-31 07:46:29+00', 1798703189000004);
INSERT INTO public.commits VALUES (3, 'a0b3e97073ff3c173cea9a5007a083c6278842ee', 'da7809f902e0a289e63f89aad89c7bde637634a1', '2026-12-31 07:46:29+00', 1798703189000001);
INSERT INTO public.commits VALUES (3, 'c05852f93507f36ffe7b37e8cc5c65c58e8032be', 'a0b3e97073ff3c173cea9a5007a083c6278842ee', '2026-12-31 07:46:29+00', 1798703189000002);
INSERT INTO public.commits VALUES (3, 'da7809f902e0a289e63f89aad89c7bde637634a1', NULL, '2026-12-31 07:46:29+00', 1798703189000000);



INSERT INTO public.confirmations VALUES (6, 5, 1, 1, 5.995921713311529e-06, 7.199480735835947e-06, 0.002995472725787742, 0.015, 'code', 7, 5.995013404708374e-06, 7.201290214708379e-06, NULL, '2026-12-31 07:46:26.486841+00');
INSERT INTO public.confirmations VALUES (29, 28, 9, 4, 1, 1.2, 0.0035355339059327377, 0.015, 'code', 14, 1, 1.2, NULL, '2026-12-31 07:46:31.325228+00');



INSERT INTO public.deliveries VALUES (1, 1, 'msg_88fc9723ce314ab988fb5552f7a31ed4', 'test 64ccf94f49604119ad8c5e89566b8a25', 'channel.test 0', 'channel.test', 'A test from Kernelwatch', 'Alerts for this channel will arrive here.', '/', '{}', 'failed', 1, '2026-12-31 07:46:27.576335+00', '2026-12-31 07:46:25.524664+00', '2026-12-31 07:46:25.576335+00', 'HTTP 410 Gone', '2026-12-31 07:46:25.52467+00');
INSERT INTO public.deliveries VALUES (2, 1, 'msg_702d03a52905438694d9da81f73030d2', 'test eccb850786854b55887c618b09561be8', 'channel.test 0', 'channel.test', 'A test from Kernelwatch', 'Alerts for this channel will arrive here.', '/', '{}', 'delivered', 1, '2026-12-31 07:46:55.587101+00', '2026-12-31 07:46:25.587105+00', '2026-12-31 07:46:25.621642+00', NULL, '2026-12-31 07:46:25.587113+00');
INSERT INTO public.deliveries VALUES (3, 1, 'msg_2daaa43abdc44e33adb756c2dca9bd46', 'regression 1', 'regression.opened 0', 'regression.opened', 'gemv/mine is 20.1% slower on h100', 'gemv/mine m=512 n=512 dtype=f32 layout=col alpha=1 beta=0: 6.00 µs to 7.20 µs (+20.1%)
Commits: 1b64538924..ac3478d69a (Commit 5)
Cause: code. Measured again side by side, only the new source is slow.
Also moved: registers 32 to 64', '/regressions/1', '{"regression": {"id": 1, "project": "default", "state": "open", "cause": "code", "title": "gemv/mine is 20.1% slower on h100", "range": {"good": {"run_id": 5, "started_at": "2026-12-31T07:46:26.126758Z", "sha": "1b6453892473a467d07372d45eb05abc2031647a", "subject": "Commit 4", "parent": null, "url": null}, "bad": {"run_id": 6, "started_at": "2026-12-31T07:46:26.207087Z", "sha": "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", "subject": "Commit 5", "parent": null, "url": null}}, "opened_at": "2026-12-31T07:46:26.709029Z", "closed_at": null, "change_count": 1, "changes": [{"id": 1, "series": {"id": 1, "operation": "gemv", "kernel": "mine", "params": {"m": 512, "n": 512, "dtype": "f32", "layout": "col", "alpha": 1, "beta": 0}, "testbed": "h100", "metric": "time", "unit": "s", "direction": "lower"}, "regression_id": 1, "kind": "level", "state": "standing", "worse": true, "cause": "code", "confirmed": true, "before": 5.995921713311529e-06, "after": 7.202381287140461e-06, "effect": 0.20121336326831524, "present": null, "noise": 0.0009553266018031775, "before_result_id": 5, "after_result_id": 6, "failure": null, "gradual": false, "muted": false}], "families": [{"name": "gemv", "kind": "level", "testbeds": ["h100"], "change_count": 1, "least_effect": 0.20121336326831524, "greatest_effect": 0.20121336326831524}]}, "explanation": {"summary": "Measured again side by side, only the new source is slow.", "moved": [{"name": "registers", "before": 32, "after": 64}], "machine_code": [], "kernels": [], "environment": [], "failure_message": null, "confirmation": {"result_id": 6, "outcome": "code", "job_id": 7, "base_s": 5.995013404708374e-06, "head_s": 7.201290214708379e-06, "reason": null}}}', 'delivered', 1, '2026-12-31 07:46:56.837078+00', '2027-01-02 07:46:26.800219+00', '2026-12-31 07:46:26.88537+00', NULL, '2026-12-31 07:46:26.800219+00');
INSERT INTO public.deliveries VALUES (4, 1, 'msg_d6d049bd60054d7eb581dc950db7f600', 'regression 2', 'regression.opened 0', 'regression.opened', 'reduce fails on bench', 'reduce: fails
Commits: 356a192b79..da4b9237ba (Commit 2)
Cause: environment. The environment changed at the same run. Changed: cuda 13.0 to 13.1.', '/regressions/2', '{"regression": {"id": 2, "project": "default", "state": "open", "cause": "environment", "title": "reduce fails on bench", "range": {"good": {"run_id": 9, "started_at": "2026-12-31T07:46:27.410669Z", "sha": "356a192b7913b04c54574d18c28d46e6395428ab", "subject": "Commit 1", "parent": null, "url": null}, "bad": {"run_id": 10, "started_at": "2026-12-31T07:46:27.648194Z", "sha": "da4b9237bacccdf19c0760cab7aec4a8359010b0", "subject": "Commit 2", "parent": null, "url": null}}, "opened_at": "2026-12-31T07:46:27.848003Z", "closed_at": null, "change_count": 1, "changes": [{"id": 2, "series": {"id": 2, "operation": null, "kernel": "reduce", "params": {}, "testbed": "bench", "metric": "time", "unit": "s", "direction": "lower"}, "regression_id": 2, "kind": "failure", "state": "standing", "worse": true, "cause": "environment", "confirmed": false, "before": 0.002001, "after": null, "effect": null, "present": null, "noise": 0.0, "before_result_id": 12, "after_result_id": 15, "failure": "fails", "gradual": false, "muted": false}], "families": [{"name": "reduce", "kind": "failure", "testbeds": ["bench"], "change_count": 1, "least_effect": null, "greatest_effect": null}]}, "explanation": {"summary": "The environment changed at the same run. Changed: cuda 13.0 to 13.1.", "moved": [], "machine_code": [], "kernels": [], "environment": [{"name": "cuda", "before": "13.0", "after": "13.1"}], "failure_message": null, "confirmation": null}}', 'delivered', 1, '2026-12-31 07:46:57.915213+00', '2027-01-02 07:46:27.895413+00', '2026-12-31 07:46:27.961486+00', NULL, '2026-12-31 07:46:27.895413+00');
INSERT INTO public.deliveries VALUES (5, 1, 'msg_d76eb9f975224c6582cb8f594eca443e', 'regression 2', 'regression.closed 0', 'regression.closed', 'Closed as fixed: reduce fails on bench', 'Closed itself: the kernel works again at 77de68daec.', '/regressions/2', '{"regression": {"id": 2, "project": "default", "state": "fixed", "cause": "environment", "title": "reduce fails on bench", "range": {"good": {"run_id": 9, "started_at": "2026-12-31T07:46:27.410669Z", "sha": "356a192b7913b04c54574d18c28d46e6395428ab", "subject": "Commit 1", "parent": null, "url": null}, "bad": {"run_id": 10, "started_at": "2026-12-31T07:46:27.648194Z", "sha": "da4b9237bacccdf19c0760cab7aec4a8359010b0", "subject": "Commit 2", "parent": null, "url": null}}, "opened_at": "2026-12-31T07:46:27.848003Z", "closed_at": "2026-12-31T07:46:28.361158Z", "change_count": 1, "changes": [{"id": 2, "series": {"id": 2, "operation": null, "kernel": "reduce", "params": {}, "testbed": "bench", "metric": "time", "unit": "s", "direction": "lower"}, "regression_id": 2, "kind": "failure", "state": "recovered", "worse": true, "cause": "environment", "confirmed": false, "before": 0.002001, "after": null, "effect": null, "present": null, "noise": 0.0, "before_result_id": 12, "after_result_id": 15, "failure": "fails", "gradual": false, "muted": false}], "families": [{"name": "reduce", "kind": "failure", "testbeds": ["bench"], "change_count": 1, "least_effect": null, "greatest_effect": null}]}, "explanation": {"summary": "The environment changed at the same run. Changed: cuda 13.0 to 13.1.", "moved": [], "machine_code": [], "kernels": [], "environment": [{"name": "cuda", "before": "13.0", "after": "13.1"}], "failure_message": null, "confirmation": null}}', 'delivered', 1, '2026-12-31 07:46:58.414316+00', '2027-01-02 07:46:28.389517+00', '2026-12-31 07:46:28.469175+00', NULL, '2026-12-31 07:46:28.389517+00');
INSERT INTO public.deliveries VALUES (6, 1, 'msg_860c6cb8957346e19ec502b399187546', 'schedule 1 1', 'schedule.failed 0', 'schedule.failed', 'The schedule nightly failed', 'the disk is full', '/jobs/8', '{"schedule": {"cron": "0 3 * * *", "id": 1, "name": "nightly", "project": "default"}, "job_id": 8}', 'delivered', 1, '2026-12-31 07:46:59.104982+00', '2027-01-02 07:46:29.092929+00', '2026-12-31 07:46:29.194568+00', NULL, '2026-12-31 07:46:29.092929+00');
INSERT INTO public.deliveries VALUES (7, 1, 'msg_8180764e050248cf80d3ff5b9f8b2a44', 'schedule 1 1', 'schedule.recovered 0', 'schedule.recovered', 'The schedule nightly works again', 'Its latest job ran to the end.', '/jobs/9', '{"schedule": {"cron": "0 3 * * *", "id": 1, "name": "nightly", "project": "default"}, "job_id": 9}', 'delivered', 1, '2026-12-31 07:46:59.348833+00', '2027-01-02 07:46:29.340173+00', '2026-12-31 07:46:29.411125+00', NULL, '2026-12-31 07:46:29.340173+00');
INSERT INTO public.deliveries VALUES (8, 1, 'msg_be8cb5f31b454f0ebd7613517ddf7df2', 'regression 3', 'regression.opened 0', 'regression.opened', 'solve/k is 20.0% slower on builder', 'solve/k: 1.00 s to 1.20 s (+20.0%)
Commits: c05852f935..311886beef (Change 1)
Cause: code. Measured again side by side, only the new source is slow.', '/regressions/3', '{"regression": {"id": 3, "project": "solver", "state": "open", "cause": "code", "title": "solve/k is 20.0% slower on builder", "range": {"good": {"run_id": 18, "started_at": "2026-12-31T07:46:30.993142Z", "sha": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "subject": "Change 3", "parent": "a0b3e97073ff3c173cea9a5007a083c6278842ee", "url": null}, "bad": {"run_id": 22, "started_at": "2026-12-31T07:46:32.777744Z", "sha": "311886beefdeeef66218631c7db94d874cad0e38", "subject": "Change 1", "parent": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "url": null}}, "opened_at": "2026-12-31T07:46:31.479841Z", "closed_at": null, "change_count": 1, "changes": [{"id": 3, "series": {"id": 9, "operation": "solve", "kernel": "k", "params": {}, "testbed": "builder", "metric": "time", "unit": "s", "direction": "lower"}, "regression_id": 3, "kind": "level", "state": "standing", "worse": true, "cause": "code", "confirmed": true, "before": 1.0, "after": 1.2, "effect": 0.19999999999999996, "present": null, "noise": 0.0, "before_result_id": 28, "after_result_id": 34, "failure": null, "gradual": false, "muted": false}], "families": [{"name": "solve", "kind": "level", "testbeds": ["builder"], "change_count": 1, "least_effect": 0.19999999999999996, "greatest_effect": 0.19999999999999996}]}, "explanation": {"summary": "Measured again side by side, only the new source is slow.", "moved": [], "machine_code": [], "kernels": [], "environment": [], "failure_message": null, "confirmation": null}}', 'delivered', 1, '2026-12-31 07:47:03.952501+00', '2027-01-02 07:46:33.930382+00', '2026-12-31 07:46:34.017829+00', NULL, '2026-12-31 07:46:33.930382+00');
INSERT INTO public.deliveries VALUES (9, 1, 'msg_e574d875a9474299aa3ff686ee79d2fb', 'repository 1', 'repository.rewritten 1', 'repository.rewritten', '/srv/git/solver.git was force-pushed', 'main moved from 52693f9efb to 311886beef, which does not follow from it. What was measured stays in the history. The branch is measured as it is now, and comes after that.', '/settings/repositories', '{"repository": {"id": 1, "url": "/srv/git/solver.git", "project": "solver"}}', 'delivered', 1, '2026-12-31 07:47:04.943387+00', '2027-01-02 07:46:34.909697+00', '2026-12-31 07:46:34.996752+00', NULL, '2026-12-31 07:46:34.909697+00');
INSERT INTO public.deliveries VALUES (10, 1, 'msg_25a75cf4f35b434fad32ea2737a5c1fb', 'unfit 5  2026-12-31T07:46:35.505587+00:00', 'testbed.unfit 0', 'testbed.unfit', 'capped is unfit to measure', 'Results are left out of alerts and comparisons: the GPU was unfit to measure, throttled to 345 of 1,980 MHz (power cap). Check its power supply, power limit and cooling.', '/testbeds', '{"unfit": {"testbed": "capped", "device_uuid": "", "since": "2026-12-31T07:46:35.505587Z", "reason": "the GPU was unfit to measure, throttled to 345 of 1,980 MHz (power cap)"}}', 'delivered', 1, '2026-12-31 07:47:10.264083+00', '2027-01-02 07:46:40.249066+00', '2026-12-31 07:46:40.312301+00', NULL, '2026-12-31 07:46:40.249066+00');
INSERT INTO public.deliveries VALUES (11, 1, 'msg_5f9d7f5dd9534122be272bab3d94f462', 'mode change 1', 'testbed.mode_changed 0', 'testbed.mode_changed', 'orin-15w changed its power mode', 'The GPU of orin-15w went from power mode 15W to MAXN. Its jobs and schedules now run, and are charted, as orin-maxn.', '/testbeds', '{"mode_change": {"from_testbed": "orin-15w", "to_testbed": "orin-maxn", "to_mode": "MAXN", "from_mode": "15W", "changed_at": "2026-12-31T07:46:40.768317Z"}}', 'delivered', 1, '2026-12-31 07:47:10.877674+00', '2027-01-02 07:46:40.859932+00', '2026-12-31 07:46:40.933705+00', NULL, '2026-12-31 07:46:40.859932+00');
INSERT INTO public.deliveries VALUES (12, 1, 'msg_6bade54dbcec4c85b52fd10df14f9d0f', 'worker bc0d585683fc4902bdb26f6428bda2e2 2026-12-31T07:46:40.769800+00:00', 'worker.silent 0', 'worker.silent', 'The worker of orin-maxn has gone silent', 'Last heard from box at Dec 31 07:46 UTC.', '/testbeds', '{"worker": {"last_seen_at": "2026-12-31T07:46:40.769800Z", "id": "bc0d585683fc4902bdb26f6428bda2e2", "host": "box", "testbed": "orin-maxn"}}', 'delivered', 1, '2026-12-31 07:47:11.592081+00', '2027-01-02 07:46:41.58362+00', '2026-12-31 07:46:41.65283+00', NULL, '2026-12-31 07:46:41.58362+00');



INSERT INTO public.detection_queue VALUES (30, '[2]', 29);






INSERT INTO public.environments VALUES ('2158e6c192e4d47f', '{"cuda": "13.0"}');
INSERT INTO public.environments VALUES ('2ce15f5b63f19c71', '{"cuda": "13.1"}');
INSERT INTO public.environments VALUES ('3092a88628e31be5', '{"driver": "580"}');
INSERT INTO public.environments VALUES ('44136fa355b3678a', '{}');
INSERT INTO public.environments VALUES ('cd4e59f501d58396', '{"device": "NVIDIA H100 80GB HBM3", "driver": "580.178.04", "torch": "2.11.0+cu130", "triton": "3.6.0"}');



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
INSERT INTO public.evidence VALUES (36, '{"method": "program", "timing": {}, "build": {"source_hash": "edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10"}}');
INSERT INTO public.evidence VALUES (37, '{"method": "program", "timing": {}, "build": {"source_hash": "edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10"}}');
INSERT INTO public.evidence VALUES (38, '{"method": "program", "timing": {}, "build": {"source_hash": "edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10"}}');
INSERT INTO public.evidence VALUES (39, '{"method": "cupti", "timing": {}, "build": {"source_hash": "edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10"}, "breakdown": {"gpu_s": 0.0041648213125, "idle_share": 0.6831213609285094, "range": "step", "steps": 16, "kernels": [{"name": "nvjet_sm90_tst_256x128_64x4_1x2_h_bz_coopA_NNT", "count": 15.0, "median_s": 4.3937e-05, "total_s": 0.0005306551875, "share": 0.12741367460527755}, {"name": "nvjet_sm90_tst_256x128_64x4_1x2_h_bz_coopA_bias_TNT", "count": 12.0, "median_s": 4.4929e-05, "total_s": 0.00043303899999999997, "share": 0.10397540914908099}, {"name": "nvjet_sm90_tst_256x128_64x4_1x2_h_bz_coopA_NTT", "count": 8.0, "median_s": 4.5985e-05, "total_s": 0.0003661038125, "share": 0.08790384629496635}, {"name": "at::native::elementwise_kernel<128, 4, gpu_kernel_impl_nocast<direct_copy_kernel_cuda::lambda[BFloat16]>::lambda[int]>", "count": 16.0, "median_s": 1.4464e-05, "total_s": 0.00034260775, "share": 0.08226229273551817}, {"name": "at::native::reduce_kernel<128, 4, ReduceOp<BFloat16, func_wrapper_t<BFloat16, sum_functor<BFloat16, float, BFloat16>::operator::lambda[float, float]>, unsigned int, BFloat16, 4, 8>>", "count": 16.0, "median_s": 1.5904e-05, "total_s": 0.000280325625, "share": 0.06730795968572541}, {"name": "cudnn_generated_fort_native_sdpa_sm90_flash_bprop_wgmma_f16_knob_26_64x64x64_1x4x1_cga1x1x1_kernel0_0", "count": 4.0, "median_s": 6.6594e-05, "total_s": 0.000266564, "share": 0.06400370628145646}, {"name": "at::native::vectorized_elementwise_kernel<8, CUDAFunctor_add<BFloat16>, array<char*, 3ul>>", "count": 16.0, "median_s": 9.184e-06, "total_s": 0.00024007006250000002, "share": 0.05764234392949122}, {"name": "at::native::elementwise_kernel<128, 4, gpu_kernel_impl_nocast<CUDAFunctor_add<BFloat16>>::lambda[int]>", "count": 11.0, "median_s": 1.6e-05, "total_s": 0.000237932625, "share": 0.057129131635464375}, {"name": "sgd_update", "count": 48.0, "median_s": 1.377e-06, "total_s": 0.0001644696875, "share": 0.03949021462370362}, {"name": "nvjet_sm90_tst_256x128_64x4_1x2_h_bz_coopA_TNT", "count": 4.0, "median_s": 3.6865e-05, "total_s": 0.00014749700000000001, "share": 0.035414964756666265}, {"name": "at::native::vectorized_elementwise_kernel<8, GeluBackwardCUDAKernelImpl::lambda[BFloat16, BFloat16], array<char*, 3ul>>", "count": 4.0, "median_s": 3.504e-05, "total_s": 0.00013990075, "share": 0.03359105697526849}, {"name": "nvjet_sm90_tst_128x192_64x5_2x1_v_bz_coopB_NTN", "count": 4.0, "median_s": 3.4336e-05, "total_s": 0.0001373011875, "share": 0.03296688553910199}, {"name": "at::native::GammaBetaBackwardCUDAKernelTemplate<BFloat16, float, 32u, 32u, 256u, false, true, false>", "count": 8.0, "median_s": 1.4144e-05, "total_s": 0.0001138261875, "share": 0.027330389219429447}, {"name": "at::native::vectorized_elementwise_kernel<8, FillFunctor<BFloat16>, array<char*, 1ul>>", "count": 13.0, "median_s": 8.48e-06, "total_s": 0.0001020496875, "share": 0.02450277691235283}, {"name": "cudnn_generated_fort_native_sdpa_sm90_flash_fprop_wgmma_f16_knob_7_64x128x64_4x1x1_cga1x1x1_kernel0_0", "count": 4.0, "median_s": 2.5345e-05, "total_s": 0.0001012621875, "share": 0.0243136931699996}, {"name": "at::native::vectorized_elementwise_kernel<8, GeluCUDAKernelImpl::lambda[BFloat16], array<char*, 2ul>>", "count": 4.0, "median_s": 2.496e-05, "total_s": 0.0001001036875, "share": 0.024035529975693287}, {"name": "at::native::vectorized_layer_norm_kernel<BFloat16, float, false>", "count": 8.0, "median_s": 1.1521e-05, "total_s": 9.2787875e-05, "share": 0.022278957015877978}, {"name": "device copies", "count": 13.0, "median_s": 6.369e-06, "total_s": 8.074e-05, "share": 0.019386185850920588}, {"name": "at::native::layer_norm_grad_input_kernel_vectorized<BFloat16, float, false>", "count": 8.0, "median_s": 9.728e-06, "total_s": 7.87415625e-05, "share": 0.018906348338083714}, {"name": "nvjet_sm90_tst_128x64_64x8_1x2_h_bz_NTT", "count": 4.0, "median_s": 1.6193e-05, "total_s": 6.46353125e-05, "share": 0.015519348286565898}, {"name": "cudnn::fusion::compute_dot_do_o_specialized<true, 64>", "count": 4.0, "median_s": 1.1137e-05, "total_s": 4.451475e-05, "share": 0.010688273676087033}, {"name": "cudnn::fusion::convert_dq_to_16bits<true>", "count": 4.0, "median_s": 1.0529e-05, "total_s": 4.24925625e-05, "share": 0.010202733637687127}, {"name": "device memsets", "count": 37.0, "median_s": 7.36e-07, "total_s": 2.7836500000000004e-05, "share": 0.006683720119385075}, {"name": "at::native::reduce_kernel<512, 1, ReduceOp<BFloat16, MeanOps<BFloat16, float, float, BFloat16>, unsigned int, BFloat16, 4, 8>>", "count": 1.0, "median_s": 7.2e-06, "total_s": 7.2101875e-06, "share": 0.001731211727706025}, {"name": "at::native::elementwise_kernel<128, 4, gpu_kernel_impl_nocast<BUnaryFunctor<BFloat16, BFloat16, BFloat16, MulFunctor<float>>>::lambda[int]>", "count": 1.0, "median_s": 6.848e-06, "total_s": 6.844e-06, "share": 0.0016432877875117722}, {"name": "at::native::vectorized_elementwise_kernel<8, BinaryFunctor<BFloat16, BFloat16, BFloat16, MulFunctor<float>>, array<char*, 3ul>>", "count": 1.0, "median_s": 6.496e-06, "total_s": 6.514e-06, "share": 0.0015640526954780367}, {"name": "at::native::vectorized_elementwise_kernel<8, pow_tensor_scalar_kernel_impl<BFloat16, BFloat16>::lambda[BFloat16], array<char*, 2ul>>", "count": 1.0, "median_s": 4.384e-06, "total_s": 4.412e-06, "share": 0.0010593491698570924}, {"name": "at::native::vectorized_elementwise_kernel<8, AUnaryFunctor<BFloat16, BFloat16, BFloat16, MulFunctor<float>>, array<char*, 2ul>>", "count": 1.0, "median_s": 4.384e-06, "total_s": 4.384125e-06, "share": 0.0010526562056436366}]}}');
INSERT INTO public.evidence VALUES (40, '{"method": "cupti", "timing": {}, "build": {"compiler": "Triton 3.6.0", "source_hash": "edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10", "tuning": {"BLOCK": 1024, "num_warps": 4, "num_stages": 3, "num_ctas": 1}, "code": [{"name": "sgd_update", "hash": "da437bea741a805c", "registers": 23, "local_bytes": 0}]}, "traced": {"count": 48.0, "median_s": 1.377e-06, "share": 0.03949021462370362, "launch_shapes": 6, "grid": [4096, 1, 1], "block": [128, 1, 1], "registers": 23, "shared_bytes": 0, "local_bytes": 0}}');
INSERT INTO public.evidence VALUES (43, '{"source_name": "k"}');
INSERT INTO public.evidence VALUES (44, '{"conditions": {"clock_mhz": 345.0, "max_clock_mhz": 1980.0, "throttle_reasons": ["power_cap"]}}');



INSERT INTO public.idempotency_keys VALUES ('8d7952775e9f1ec372d9a8a1394d824ebfd1293071c23bbc18a7955f12ed0216', '57c81adbcfc2ea0c5ea8a62a948dd3d7910b4ee05baab1eaf483b056fcfe2504', 13, '2026-12-31 07:46:28.673026+00');



INSERT INTO public.import_mappings VALUES (1, 2, '71152440d47819365efb750fd45bb393', '{"format": "csv", "columns": [{"heading": "kernel", "role": "kernel", "given": false}, {"heading": "step_s", "role": "value", "unit": "steps/s", "direction": "higher"}]}', 'admin', '2026-12-31 07:46:35.492125+00');



INSERT INTO public.imported_runs VALUES (14, 1);
INSERT INTO public.imported_runs VALUES (27, 2);



INSERT INTO public.imports VALUES (1, 2, 'upload', 'plain CSV', '744ef891f3fd6c42a16b9ce1f76a72b9', '["archive"]', 'admin', '2026-12-31 07:46:28.788036+00', true, '{"value": ""}');
INSERT INTO public.imports VALUES (2, 2, 'upload', 'plain CSV', '71152440d47819365efb750fd45bb393', '["archive"]', 'admin', '2026-12-31 07:46:35.447564+00', true, '{"step_s": "steps/s"}');



INSERT INTO public.jobs VALUES (1, 'succeeded', 'mine', 'default', 'track', '{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "b6589fc6ab0dc82cf12099d1c2d40ab994e8410c", "branch": "main", "time": "2025-03-01T10:00:00Z", "parent": null, "subject": "Commit 0", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'admin', NULL, '2026-12-31 07:46:25.672452+00', '2026-12-31 07:46:25.813185+00');
INSERT INTO public.jobs VALUES (2, 'succeeded', 'mine', 'default', 'track', '{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "356a192b7913b04c54574d18c28d46e6395428ab", "branch": "main", "time": "2025-03-01T10:01:00Z", "parent": null, "subject": "Commit 1", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'admin', NULL, '2026-12-31 07:46:25.844336+00', '2026-12-31 07:46:25.896934+00');
INSERT INTO public.jobs VALUES (3, 'succeeded', 'mine', 'default', 'track', '{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "da4b9237bacccdf19c0760cab7aec4a8359010b0", "branch": "main", "time": "2025-03-01T10:02:00Z", "parent": null, "subject": "Commit 2", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'admin', NULL, '2026-12-31 07:46:25.928382+00', '2026-12-31 07:46:25.979168+00');
INSERT INTO public.jobs VALUES (4, 'succeeded', 'mine', 'default', 'track', '{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "77de68daecd823babbb58edb1c8e14d7106e83bb", "branch": "main", "time": "2025-03-01T10:03:00Z", "parent": null, "subject": "Commit 3", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'admin', NULL, '2026-12-31 07:46:26.004808+00', '2026-12-31 07:46:26.061227+00');
INSERT INTO public.jobs VALUES (5, 'succeeded', 'mine', 'default', 'track', '{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "1b6453892473a467d07372d45eb05abc2031647a", "branch": "main", "time": "2025-03-01T10:04:00Z", "parent": null, "subject": "Commit 4", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'admin', NULL, '2026-12-31 07:46:26.092576+00', '2026-12-31 07:46:26.145169+00');
INSERT INTO public.jobs VALUES (6, 'succeeded', 'mine', 'default', 'track', '{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", "branch": "main", "time": "2025-03-01T10:05:00Z", "parent": null, "subject": "Commit 5", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'admin', NULL, '2026-12-31 07:46:26.169837+00', '2026-12-31 07:46:26.224263+00');
INSERT INTO public.jobs VALUES (7, 'succeeded', 'mine', 'default', 'confirm', '{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "gemv", "kernel": "mine", "params": {"m": 512, "n": 512, "dtype": "f32", "layout": "col", "alpha": 1, "beta": 0}}], "metrics": [], "commit": {"sha": "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", "branch": "main", "time": "2025-03-01T10:05:00Z", "parent": null, "subject": "Commit 5", "dirty": false, "main_branch": "main"}, "against": {"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "gemv", "kernel": "mine", "params": {"m": 512, "n": 512, "dtype": "f32", "layout": "col", "alpha": 1, "beta": 0}}], "metrics": [], "commit": {"sha": "1b6453892473a467d07372d45eb05abc2031647a", "branch": "main", "time": "2025-03-01T10:04:00Z", "parent": null, "subject": "Commit 4", "dirty": false, "main_branch": "main"}}, "project": "default", "testbeds": ["h100"], "placement": "any", "priority": "high", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'confirmation', NULL, '2026-12-31 07:46:26.532984+00', '2026-12-31 07:46:26.592063+00');
INSERT INTO public.jobs VALUES (8, 'failed', 'gemv tuned m=64 n=64', 'default', 'track', '{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "tree": {}, "checkout": null, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "metrics": [], "commit": null, "against": null, "project": "default", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'schedule #1', 'the disk is full', '2026-12-31 07:46:29.020154+00', '2026-12-31 07:46:29.062159+00');
INSERT INTO public.jobs VALUES (9, 'succeeded', 'gemv tuned m=64 n=64', 'default', 'track', '{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "tree": {}, "checkout": null, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "metrics": [], "commit": null, "against": null, "project": "default", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'schedule #1', NULL, '2026-12-31 07:46:29.216702+00', '2026-12-31 07:46:29.298311+00');
INSERT INTO public.jobs VALUES (10, 'succeeded', 'solve', 'solver', 'track', '{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "da7809f902e0a289e63f89aad89c7bde637634a1", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "da7809f902e0a289e63f89aad89c7bde637634a1", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": null, "subject": "Change 1", "dirty": false, "main_branch": null}, "against": null, "project": "solver", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": true, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'repository #1', NULL, '2026-12-31 07:46:29.831326+00', '2026-12-31 07:46:30.821301+00');
INSERT INTO public.jobs VALUES (11, 'succeeded', 'solve', 'solver', 'track', '{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "a0b3e97073ff3c173cea9a5007a083c6278842ee", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "a0b3e97073ff3c173cea9a5007a083c6278842ee", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "da7809f902e0a289e63f89aad89c7bde637634a1", "subject": "Change 2", "dirty": false, "main_branch": null}, "against": null, "project": "solver", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": true, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'repository #1', NULL, '2026-12-31 07:46:29.839482+00', '2026-12-31 07:46:30.912122+00');
INSERT INTO public.jobs VALUES (12, 'succeeded', 'solve', 'solver', 'track', '{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "a0b3e97073ff3c173cea9a5007a083c6278842ee", "subject": "Change 3", "dirty": false, "main_branch": null}, "against": null, "project": "solver", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'repository #1', NULL, '2026-12-31 07:46:29.842524+00', '2026-12-31 07:46:31.005521+00');
INSERT INTO public.jobs VALUES (13, 'succeeded', 'solve', 'solver', 'track', '{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "52693f9efbc0cdae06195bc007857f5c96b58f9d", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "52693f9efbc0cdae06195bc007857f5c96b58f9d", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "311886beefdeeef66218631c7db94d874cad0e38", "subject": "Change 2", "dirty": false, "main_branch": null}, "against": null, "project": "solver", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'repository #1', NULL, '2026-12-31 07:46:30.751944+00', '2026-12-31 07:46:31.097444+00');
INSERT INTO public.jobs VALUES (14, 'succeeded', 'k', 'solver', 'confirm', '{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "52693f9efbc0cdae06195bc007857f5c96b58f9d", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "solve", "kernel": "k", "params": {}}], "metrics": [], "commit": {"sha": "52693f9efbc0cdae06195bc007857f5c96b58f9d", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "311886beefdeeef66218631c7db94d874cad0e38", "subject": "Change 2", "dirty": false, "main_branch": null}, "against": {"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "solve", "kernel": "k", "params": {}}], "metrics": [], "commit": {"sha": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "a0b3e97073ff3c173cea9a5007a083c6278842ee", "subject": "Change 3", "dirty": false, "main_branch": null}}, "project": "solver", "testbeds": ["builder"], "placement": "any", "priority": "high", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'confirmation', NULL, '2026-12-31 07:46:31.364071+00', '2026-12-31 07:46:31.401255+00');
INSERT INTO public.jobs VALUES (15, 'succeeded', 'k', 'solver', 'bisect', '{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "311886beefdeeef66218631c7db94d874cad0e38", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "solve", "kernel": "k", "params": {}}], "metrics": [], "commit": {"sha": "311886beefdeeef66218631c7db94d874cad0e38", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "subject": "Change 1", "dirty": false, "main_branch": null}, "against": {"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "solve", "kernel": "k", "params": {}}], "metrics": [], "commit": {"sha": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "branch": "main", "time": null, "parent": null, "subject": null, "dirty": false, "main_branch": null}}, "project": "solver", "testbeds": ["builder"], "placement": "any", "priority": "low", "queue_s": 3600.0, "purpose": "bisect", "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'repository #1', NULL, '2026-12-31 07:46:32.573323+00', '2026-12-31 07:46:32.633504+00');
INSERT INTO public.jobs VALUES (16, 'succeeded', 'solve', 'solver', 'track', '{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "311886beefdeeef66218631c7db94d874cad0e38", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "311886beefdeeef66218631c7db94d874cad0e38", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "subject": "Change 1", "dirty": false, "main_branch": null}, "against": null, "project": "solver", "testbeds": ["builder"], "placement": "any", "priority": "low", "queue_s": 3600.0, "purpose": null, "backfill": true, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'repository #1', NULL, '2026-12-31 07:46:32.758423+00', '2026-12-31 07:46:32.792896+00');
INSERT INTO public.jobs VALUES (17, 'succeeded', 'solve', 'solver', 'track', '{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "311886beefdeeef66218631c7db94d874cad0e38", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "311886beefdeeef66218631c7db94d874cad0e38", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "subject": "Change 1", "dirty": false, "main_branch": null}, "against": null, "project": "solver", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'repository #1', NULL, '2026-12-31 07:46:34.918449+00', '2026-12-31 07:46:35.09652+00');
INSERT INTO public.jobs VALUES (18, 'queued', 'constant, two-passes, launcher, indexing, fused, plain, torch.compile, reference, decode', 'every-key', 'track', '{"operation": null, "suite": null, "manifest": "920205d2e799749355db182ec5b00572e328a649a9d76a0bfc05bbb6546702a4", "sources": {"kernels.cu": "a8725b3fb3b49b2246053ababd1644920934858ccb3782b0eb80c0e7ba27dc8f", "include/tile.cuh": "fd1c9c355d5bd22a12373b45211f2bcc623965ab6f2746efe2d1af0ace24fbaf", "lookup.py": "ba6e6b53cc064d62e9c5ecdaee79288b18f014173a28fc68b0de9c7f4a2a889a", "layers.py": "4fa00d42c0b1d33dfefe3a570f7386f170affef3529d64444b730bb0003afbd3"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": null, "against": null, "project": "every-key", "testbeds": [], "placement": "any", "priority": "low", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'admin', NULL, '2026-12-31 07:46:40.401036+00', NULL);
INSERT INTO public.jobs VALUES (19, 'queued', 'gemv tuned m=64 n=64', 'default', 'track', '{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "tree": {}, "checkout": null, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "metrics": [], "commit": null, "against": null, "project": "default", "testbeds": ["h100"], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', 'admin', NULL, '2026-12-31 07:46:40.417056+00', NULL);



INSERT INTO public.merges VALUES (15, 16, '{"operation": null, "baseline": null, "default_branch_key": "", "kernel": "before", "baseline_key": null, "deleted": false, "builtin": false, "flops": null, "params": {}, "bytes": null, "metric": "time", "precision": null, "project_id": 5, "method": "posted", "key": "5266e1a553d1184f6ce346a8512602f3", "id": 15, "unit": "s", "search_text": " before  time bench", "testbed_id": 2, "direction": "lower", "sort_key": "~\tbefore\t\tbench"}', '["5266e1a553d1184f6ce346a8512602f3"]', '[]', '2026-12-31 07:46:35.41046+00');



INSERT INTO public.mode_changes VALUES (1, 'orin-15w', 'orin-maxn', '15W', 'MAXN', '2026-12-31 07:46:40.768317+00', true);



INSERT INTO public.notes VALUES (1, 4, 11, 'Café ☕', 'admin', '2026-12-31 07:46:28.931228+00');



INSERT INTO public.projects VALUES (1, 'default', 'main', 'https://git.example.com/commit/{sha}', '2026-12-31 07:46:25.664509+00', NULL, false, NULL);
INSERT INTO public.projects VALUES (2, 'imported', NULL, NULL, '2026-12-31 07:46:28.79958+00', NULL, false, NULL);
INSERT INTO public.projects VALUES (3, 'solver', 'main', NULL, '2026-12-31 07:46:29.59062+00', NULL, true, NULL);
INSERT INTO public.projects VALUES (4, 'model', NULL, NULL, '2026-12-31 07:46:35.29525+00', NULL, false, NULL);
INSERT INTO public.projects VALUES (5, 'merged', NULL, NULL, '2026-12-31 07:46:35.336299+00', NULL, false, NULL);
INSERT INTO public.projects VALUES (6, 'capped', NULL, NULL, '2026-12-31 07:46:35.503483+00', NULL, false, NULL);
INSERT INTO public.projects VALUES (7, 'every-key', NULL, NULL, '2026-12-31 07:46:40.399501+00', NULL, false, NULL);



INSERT INTO public.regressions VALUES (1, 1, 'acknowledged', 'code', '2026-12-31 07:46:26.709029+00', NULL, true, false, 0, false, NULL, NULL, NULL, NULL);
INSERT INTO public.regressions VALUES (2, 1, 'fixed', 'environment', '2026-12-31 07:46:27.848003+00', '2026-12-31 07:46:28.361158+00', false, true, 0, false, NULL, NULL, NULL, NULL);
INSERT INTO public.regressions VALUES (3, 3, 'open', 'code', '2026-12-31 07:46:31.479841+00', NULL, true, false, 0, false, NULL, NULL, NULL, '2026-12-31 07:46:33.83426+00');



INSERT INTO public.repositories VALUES (1, 'solver', '/srv/git/solver.git', '{"branch": null, "poll_s": 0.1, "history": 6, "commits": "newest", "paths": [], "testbeds": [], "placement": "each", "folder": ".", "manifest": null, "sources": {}, "bisect_jobs": 12, "enabled": false}', 'whsec_huDwyVP+JuAGn35Bhfiv91JkOTG/bC8aJNbRqVMp31k=', 11, 'main', '311886beefdeeef66218631c7db94d874cad0e38', '2026-12-31 07:46:34.90713+00', NULL, 0, NULL, NULL, 1);



INSERT INTO public.results VALUES (1, 1, 1, '', 1740823200000000, 1798703185735681, false, 'head', 'ok', 6.005650292428084e-06, NULL, '0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', NULL, 0.058442995077271805, 0.002, 32, 1, 0, 0, 1, 256, 2, 1e-07, 0.01, NULL, NULL);
INSERT INTO public.results VALUES (2, 1, 2, '', 1740823260000000, 1798703185878310, false, 'head', 'ok', 5.991620531371793e-06, NULL, '0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', NULL, 0.05857984307224328, 0.002, 32, 1, 0, 0, 1, 256, 2, 1e-07, 0.01, NULL, NULL);
INSERT INTO public.results VALUES (3, 1, 3, '', 1740823320000000, 1798703185952968, false, 'head', 'ok', 5.995921713311529e-06, NULL, '0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', NULL, 0.05853782074855357, 0.002, 32, 1, 0, 0, 1, 256, 2, 1e-07, 0.01, NULL, NULL);
INSERT INTO public.results VALUES (4, 1, 4, '', 1740823380000000, 1798703186038810, false, 'head', 'ok', 6.0022230214047635e-06, NULL, '0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', NULL, 0.05847636604380039, 0.002, 32, 1, 0, 0, 1, 256, 2, 1e-07, 0.01, NULL, NULL);
INSERT INTO public.results VALUES (5, 1, 5, '', 1740823440000000, 1798703186126758, false, 'head', 'ok', 5.993901906634872e-06, NULL, '0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', NULL, 0.058557546643809556, 0.002, 32, 1, 0, 0, 1, 256, 2, 1e-07, 0.01, NULL, NULL);
INSERT INTO public.results VALUES (6, 1, 6, '', 1740823500000000, 1798703186207087, false, 'head', 'ok', 7.199480735835947e-06, NULL, 'f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871', NULL, 0.048751875774751485, 0.002, 64, 1, 0, 0, 1, 256, 2, 1e-07, 0.01, NULL, NULL);
INSERT INTO public.results VALUES (7, 1, 7, NULL, 1740823500000000, 1798703186545710, false, 'head', 'ok', 7.201290214708379e-06, NULL, 'f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871', NULL, 0.048739625818622, 0.002, 64, 1, 0, 0, 1, 256, 2, 1e-07, 0.01, NULL, NULL);
INSERT INTO public.results VALUES (8, 1, 7, NULL, 1740823500000000, 1798703186545710, false, 'base', 'ok', 5.995013404708374e-06, NULL, '0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', NULL, 0.05854668985402615, 0.002, 32, 1, 0, 0, 1, 256, 2, 1e-07, 0.01, NULL, NULL);
INSERT INTO public.results VALUES (9, 2, 8, '', 1740823200000000, 1798703187176326, false, 'head', 'unchecked', 0.002, NULL, NULL, 0.5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (10, 3, 8, '', 1740823200000000, 1798703187176326, false, 'head', 'unchecked', 0.001, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (11, 4, 8, '', 1740823200000000, 1798703187176326, false, 'head', 'unchecked', 0.005, 'A hot room.', NULL, 0.2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'ddb9b59792d137324ebc6e7a04a597fd', NULL);
INSERT INTO public.results VALUES (12, 2, 9, '', 1740823260000000, 1798703187410669, false, 'head', 'unchecked', 0.002001, NULL, NULL, 0.4997501249375312, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (13, 3, 9, '', 1740823260000000, 1798703187410669, false, 'head', 'unchecked', 0.001, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (14, 4, 9, '', 1740823260000000, 1798703187410669, false, 'head', 'unchecked', 0.005, NULL, NULL, 0.2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'ddb9b59792d137324ebc6e7a04a597fd', NULL);
INSERT INTO public.results VALUES (15, 2, 10, '', 1740823320000000, 1798703187648194, false, 'head', 'error', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (16, 3, 10, '', 1740823320000000, 1798703187648194, false, 'head', 'unchecked', 0.001, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (17, 4, 10, '', 1740823320000000, 1798703187648194, false, 'head', 'unchecked', 0.005, NULL, NULL, 0.2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'ddb9b59792d137324ebc6e7a04a597fd', NULL);
INSERT INTO public.results VALUES (18, 2, 11, '', 1740823380000000, 1798703188151446, false, 'head', 'unchecked', 0.002002, NULL, NULL, 0.4995004995004995, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (19, 3, 11, '', 1740823380000000, 1798703188151446, false, 'head', 'unchecked', 0.001, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (20, 4, 11, '', 1740823380000000, 1798703188151446, false, 'head', 'unchecked', 0.005, NULL, NULL, 0.2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'ddb9b59792d137324ebc6e7a04a597fd', NULL);
INSERT INTO public.results VALUES (21, 2, 12, 'faster', 1740823740000000, 1798703188654862, true, 'head', 'unchecked', 0.0019, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (22, 5, 13, '', 1798703188670563, 1798703188670563, false, 'head', 'unchecked', 3.5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (23, 6, 14, '', 1740823200000000, 1740823200000000, false, 'head', 'unchecked', 4.15e-05, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (24, 7, 14, '', 1740823200000000, 1740823200000000, false, 'head', 'unchecked', 0.00016, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (25, 8, 15, '', 1798703189266360, 1798703189266360, false, 'head', 'unchecked', 0.001, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (26, 9, 16, '', 1798703189000000, 1798703190807169, false, 'head', 'unchecked', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (27, 9, 17, '', 1798703189000001, 1798703190895086, false, 'head', 'unchecked', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (28, 9, 18, '', 1798703189000002, 1798703190993142, false, 'head', 'unchecked', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (29, 9, 19, '', 1798703189000004, 1798703191082364, false, 'head', 'unchecked', 1.2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (30, 9, 20, NULL, 1798703189000000, 1798703191378704, false, 'head', 'unchecked', 1.2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (31, 9, 20, NULL, 1798703189000000, 1798703191378704, false, 'base', 'unchecked', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (32, 9, 21, NULL, 1798703189000000, 1798703192619002, false, 'head', 'unchecked', 1.2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (33, 9, 21, NULL, 1798703189000000, 1798703192619002, false, 'base', 'unchecked', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (34, 9, 22, '', 1798703189000003, 1798703192777744, false, 'head', 'unchecked', 1.2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (35, 9, 23, '', 1798703189000005, 1798703195078662, false, 'head', 'unchecked', 1.2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (36, 10, 24, '', 1798703195296790, 1798703195296790, false, 'head', 'unchecked', 5.15548, NULL, 'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (37, 11, 24, '', 1798703195296790, 1798703195296790, false, 'head', 'unchecked', 618.3000000000029, NULL, 'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (38, 12, 24, '', 1798703195296790, 1798703195296790, false, 'head', 'unchecked', 1819082752, NULL, 'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (39, 13, 24, '', 1798703195296790, 1798703195296790, false, 'head', 'unchecked', 0.00416482, NULL, 'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (40, 14, 24, '', 1798703195296790, 1798703195296790, false, 'head', 'unchecked', 4.12471e-06, NULL, 'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (41, 16, 25, '', 1798703195337867, 1798703195337867, false, 'head', 'unchecked', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '5266e1a553d1184f6ce346a8512602f3', NULL);
INSERT INTO public.results VALUES (42, 16, 26, '', 1798703195372613, 1798703195372613, false, 'head', 'unchecked', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (43, 17, 27, '', 1740823200000000, 1740823200000000, false, 'head', 'unchecked', 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (44, 18, 28, '', 1798703195505194, 1798703195505194, false, 'head', 'unchecked', 1, 'the GPU was unfit to measure, throttled to 345 of 1,980 MHz (power cap)', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.results VALUES (45, 2, 29, '', 1798703202208907, 1798703202208907, false, 'head', 'unchecked', 0.002, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);



INSERT INTO public.rules VALUES (1, '*', '*', '*', 'new-*', '*', '*', 0.05, NULL, 'Noisy.');



INSERT INTO public.runs VALUES (1, 1, 1, 'stand-in', 'track', 1, NULL, 'b6589fc6ab0dc82cf12099d1c2d40ab994e8410c', 'main', NULL, 'Commit 0', '2025-03-01 10:00:00+00', false, false, '', 1740823200000000, '2026-12-31 07:46:25.735681+00', '2026-12-31 07:46:25.774927+00', '3092a88628e31be5', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '{"ok": 1}');
INSERT INTO public.runs VALUES (2, 1, 1, 'stand-in', 'track', 2, NULL, '356a192b7913b04c54574d18c28d46e6395428ab', 'main', NULL, 'Commit 1', '2025-03-01 10:01:00+00', false, false, '', 1740823260000000, '2026-12-31 07:46:25.87831+00', '2026-12-31 07:46:25.893082+00', '3092a88628e31be5', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '{"ok": 1}');
INSERT INTO public.runs VALUES (3, 1, 1, 'stand-in', 'track', 3, NULL, 'da4b9237bacccdf19c0760cab7aec4a8359010b0', 'main', NULL, 'Commit 2', '2025-03-01 10:02:00+00', false, false, '', 1740823320000000, '2026-12-31 07:46:25.952968+00', '2026-12-31 07:46:25.965628+00', '3092a88628e31be5', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '{"ok": 1}');
INSERT INTO public.runs VALUES (4, 1, 1, 'stand-in', 'track', 4, NULL, '77de68daecd823babbb58edb1c8e14d7106e83bb', 'main', NULL, 'Commit 3', '2025-03-01 10:03:00+00', false, false, '', 1740823380000000, '2026-12-31 07:46:26.03881+00', '2026-12-31 07:46:26.052458+00', '3092a88628e31be5', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '{"ok": 1}');
INSERT INTO public.runs VALUES (5, 1, 1, 'stand-in', 'track', 5, NULL, '1b6453892473a467d07372d45eb05abc2031647a', 'main', NULL, 'Commit 4', '2025-03-01 10:04:00+00', false, false, '', 1740823440000000, '2026-12-31 07:46:26.126758+00', '2026-12-31 07:46:26.141373+00', '3092a88628e31be5', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '{"ok": 1}');
INSERT INTO public.runs VALUES (6, 1, 1, 'stand-in', 'track', 6, NULL, 'ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4', 'main', NULL, 'Commit 5', '2025-03-01 10:05:00+00', false, false, '', 1740823500000000, '2026-12-31 07:46:26.207087+00', '2026-12-31 07:46:26.22027+00', '3092a88628e31be5', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '{"ok": 1}');
INSERT INTO public.runs VALUES (7, 1, 1, 'stand-in', 'confirm', 7, NULL, 'ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4', 'main', NULL, 'Commit 5', '2025-03-01 10:05:00+00', false, false, NULL, 1740823500000000, '2026-12-31 07:46:26.54571+00', '2026-12-31 07:46:26.587027+00', '3092a88628e31be5', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '{"ok": 2}');
INSERT INTO public.runs VALUES (8, 1, 2, 'posted', 'track', NULL, NULL, 'b6589fc6ab0dc82cf12099d1c2d40ab994e8410c', 'main', NULL, 'Commit 0', '2025-03-01 10:00:00+00', false, false, '', 1740823200000000, '2026-12-31 07:46:27.176326+00', '2026-12-31 07:46:27.176425+00', '2158e6c192e4d47f', NULL, '{"unchecked": 3}');
INSERT INTO public.runs VALUES (9, 1, 2, 'posted', 'track', NULL, NULL, '356a192b7913b04c54574d18c28d46e6395428ab', 'main', NULL, 'Commit 1', '2025-03-01 10:01:00+00', false, false, '', 1740823260000000, '2026-12-31 07:46:27.410669+00', '2026-12-31 07:46:27.410817+00', '2158e6c192e4d47f', NULL, '{"unchecked": 3}');
INSERT INTO public.runs VALUES (10, 1, 2, 'posted', 'track', NULL, NULL, 'da4b9237bacccdf19c0760cab7aec4a8359010b0', 'main', NULL, 'Commit 2', '2025-03-01 10:02:00+00', false, false, '', 1740823320000000, '2026-12-31 07:46:27.648194+00', '2026-12-31 07:46:27.648346+00', '2ce15f5b63f19c71', NULL, '{"error": 1, "unchecked": 2}');
INSERT INTO public.runs VALUES (11, 1, 2, 'posted', 'track', NULL, NULL, '77de68daecd823babbb58edb1c8e14d7106e83bb', 'main', NULL, 'Commit 3', '2025-03-01 10:03:00+00', false, false, '', 1740823380000000, '2026-12-31 07:46:28.151446+00', '2026-12-31 07:46:28.151572+00', '2ce15f5b63f19c71', NULL, '{"unchecked": 3}');
INSERT INTO public.runs VALUES (12, 1, 2, 'posted', 'track', NULL, NULL, '0ade7c2cf97f75d009975f4d720d1fa6c19f4897', 'faster', NULL, 'Commit 9', '2025-03-01 10:09:00+00', true, false, 'faster', 1740823740000000, '2026-12-31 07:46:28.654862+00', '2026-12-31 07:46:28.654991+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (13, 1, 2, 'posted', 'track', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, false, '', 1798703188670563, '2026-12-31 07:46:28.670563+00', '2026-12-31 07:46:28.670666+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (14, 2, 3, 'csv', 'track', NULL, 'dfdf19cb65b642f2564e7d38fcdc3435c2f1dcd57b097ff7733d80b48bdb302b', NULL, NULL, NULL, NULL, NULL, false, false, '', 1740823200000000, '2025-03-01 10:00:00+00', '2026-12-31 07:46:28.806665+00', '44136fa355b3678a', NULL, '{"unchecked": 2}');
INSERT INTO public.runs VALUES (15, 1, 1, 'stand-in', 'track', 9, NULL, NULL, NULL, NULL, NULL, NULL, false, false, '', 1798703189266360, '2026-12-31 07:46:29.26636+00', '2026-12-31 07:46:29.291612+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (16, 3, 4, 'program', 'track', 10, NULL, 'da7809f902e0a289e63f89aad89c7bde637634a1', 'main', NULL, 'Change 1', '2026-12-31 07:46:29+00', false, true, '', 1798703189000000, '2026-12-31 07:46:30.807169+00', '2026-12-31 07:46:30.818547+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (17, 3, 4, 'program', 'track', 11, NULL, 'a0b3e97073ff3c173cea9a5007a083c6278842ee', 'main', 'da7809f902e0a289e63f89aad89c7bde637634a1', 'Change 2', '2026-12-31 07:46:29+00', false, true, '', 1798703189000001, '2026-12-31 07:46:30.895086+00', '2026-12-31 07:46:30.90875+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (18, 3, 4, 'program', 'track', 12, NULL, 'c05852f93507f36ffe7b37e8cc5c65c58e8032be', 'main', 'a0b3e97073ff3c173cea9a5007a083c6278842ee', 'Change 3', '2026-12-31 07:46:29+00', false, false, '', 1798703189000002, '2026-12-31 07:46:30.993142+00', '2026-12-31 07:46:31.003438+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (19, 3, 4, 'program', 'track', 13, NULL, '52693f9efbc0cdae06195bc007857f5c96b58f9d', 'main', '311886beefdeeef66218631c7db94d874cad0e38', 'Change 2', '2026-12-31 07:46:29+00', false, false, '', 1798703189000004, '2026-12-31 07:46:31.082364+00', '2026-12-31 07:46:31.095426+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (20, 3, 4, 'program', 'confirm', 14, NULL, '52693f9efbc0cdae06195bc007857f5c96b58f9d', 'main', '311886beefdeeef66218631c7db94d874cad0e38', 'Change 2', '2026-12-31 07:46:29+00', false, false, NULL, 1798703189000000, '2026-12-31 07:46:31.378704+00', '2026-12-31 07:46:31.399025+00', '44136fa355b3678a', NULL, '{"unchecked": 2}');
INSERT INTO public.runs VALUES (21, 3, 4, 'program', 'bisect', 15, NULL, '311886beefdeeef66218631c7db94d874cad0e38', 'main', 'c05852f93507f36ffe7b37e8cc5c65c58e8032be', 'Change 1', '2026-12-31 07:46:29+00', false, false, NULL, 1798703189000000, '2026-12-31 07:46:32.619002+00', '2026-12-31 07:46:32.631666+00', '44136fa355b3678a', NULL, '{"unchecked": 2}');
INSERT INTO public.runs VALUES (22, 3, 4, 'program', 'track', 16, NULL, '311886beefdeeef66218631c7db94d874cad0e38', 'main', 'c05852f93507f36ffe7b37e8cc5c65c58e8032be', 'Change 1', '2026-12-31 07:46:29+00', false, true, '', 1798703189000003, '2026-12-31 07:46:32.777744+00', '2026-12-31 07:46:32.790878+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (23, 3, 4, 'program', 'track', 17, NULL, '311886beefdeeef66218631c7db94d874cad0e38', 'main', 'c05852f93507f36ffe7b37e8cc5c65c58e8032be', 'Change 1', '2026-12-31 07:46:29+00', false, false, '', 1798703189000005, '2026-12-31 07:46:35.078662+00', '2026-12-31 07:46:35.094272+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (24, 4, 1, 'program', 'track', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, false, '', 1798703195296790, '2026-12-31 07:46:35.29679+00', '2026-12-31 07:46:35.296946+00', 'cd4e59f501d58396', NULL, '{"unchecked": 5}');
INSERT INTO public.runs VALUES (25, 5, 2, 'posted', 'track', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, false, '', 1798703195337867, '2026-12-31 07:46:35.337867+00', '2026-12-31 07:46:35.337992+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (26, 5, 2, 'posted', 'track', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, false, '', 1798703195372613, '2026-12-31 07:46:35.372613+00', '2026-12-31 07:46:35.372773+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (27, 2, 3, 'csv', 'track', NULL, '062e09a040645d978a9bcfe05b9453dd1b599ede5986e43f0dabfef671e1e5e7', NULL, NULL, NULL, NULL, NULL, false, false, '', 1740823200000000, '2025-03-01 10:00:00+00', '2026-12-31 07:46:35.469925+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (28, 6, 5, 'posted', 'track', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, false, '', 1798703195505194, '2026-12-31 07:46:35.505194+00', '2026-12-31 07:46:35.505283+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');
INSERT INTO public.runs VALUES (29, 1, 2, 'posted', 'track', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, false, '', 1798703202208907, '2026-12-31 07:46:42.208907+00', '2026-12-31 07:46:42.209026+00', '44136fa355b3678a', NULL, '{"unchecked": 1}');



INSERT INTO public.samples VALUES (1, '\xfdf34864bc42d93ed6fe23158015d93ee9f389525e23d93ebabea97caf37d93e50263827db1cd93e86de1a691f2fd93e6e99c40bfc33d93e63ae5b987020d93e1a79ef9f3117d93ecb95c8cd4434d93e8598069dbb43d93ee496316e0024d93e', '2026-12-31 07:46:25.80683+00');
INSERT INTO public.samples VALUES (2, '\x2e517906a133d93e3a2dd1c47f06d93e4db407b75514d93e186ba6ba9a28d93e0c8ebe70d60dd93e4e8e0ac60f20d93e90cf5c80e924d93e715937bd6911d93ed21d564c3008d93ef0b1dd163225d93e71fa94a69f34d93ea6e3bc71f714d93e', '2026-12-31 07:46:25.896117+00');
INSERT INTO public.samples VALUES (3, '\xde3954aa4238d93eeaa77c1d190bd93e9ddd9d9af118d93ed05ad7573a2dd93e172baa227112d93ef5ce53d1ad24d93e607dd86f8829d93efe2d58170516d93e41687ef4c90cd93eb259b013d129d93ee7033b794139d93e10c80b739319d93e', '2026-12-31 07:46:25.977872+00');
INSERT INTO public.samples VALUES (4, '\xf0c52da60b3fd93ef61fd5f2d511d93e101c9129b21fd93e17cfd65b0034d93e85f7cef12f19d93e83f98688712bd93ebcb05b754d30d93e616deadcc41cd93e473f4a3e8713d93e588dbe2c9630d93eb832a2b90a40d93e9df3892d5420d93e', '2026-12-31 07:46:26.060195+00');
INSERT INTO public.samples VALUES (5, '\x9d3187e51536d93e0047b83df008d93e6ef02e89c716d93e9cfb99860e2bd93ee22ec5a04710d93e7ed0d1bc8222d93e82962df05c27d93e56ee7546db13d93e695c66efa00ad93e55ccc18da527d93ed9a9749e1437d93e5cd8a7536917d93e', '2026-12-31 07:46:26.144336+00');
INSERT INTO public.samples VALUES (6, '\xc8cb37193948de3e4ea28acdfe11de3e276589c69e22de3e84e3e7d9f93ade3e63ade732d01ade3e1bd21d06b630de3ea9b5d5128a36de3ec0549a031c1fde3e16aacb860614de3ec4126a4be136de3e8b91e40d6b49de3e1b71ae1b6123de3e', '2026-12-31 07:46:26.223361+00');
INSERT INTO public.samples VALUES (7, '\xd0aab3e32b4ade3e27bcd01aee13de3e989ba5258f24de3e52f130caeb3cde3e8b666c11c01cde3e66b4524da732de3e1bd70aba7b38de3ecd9fe2280c21de3e4b6082f5f515de3eaadc3bf8d238de3ed9fa0fec5d4bde3eed984b875125de3e', '2026-12-31 07:46:26.591092+00');
INSERT INTO public.samples VALUES (8, '\x853f38494837d93e3b98be7c200ad93e2b796a70f817d93e4ef74264402cd93e2c7403397811d93ecce19e32b423d93eb9f6f2a08e28d93e91f22b0a0c15d93ea927f742d10bd93e5ea9f941d728d93eac533d0e4738d93e989a91429a18d93e', '2026-12-31 07:46:26.591092+00');
INSERT INTO public.samples VALUES (39, '\x3081195b210f713f', '2026-12-31 07:46:35.308468+00');
INSERT INTO public.samples VALUES (40, '\xa20bcca6df4cd13e', '2026-12-31 07:46:35.308468+00');



INSERT INTO public.schedules VALUES (1, 'nightly', 'default', '0 3 * * *', 'UTC', false, '{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "tree": {}, "checkout": null, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "metrics": [], "commit": null, "against": null, "project": "default", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}', '2026-12-31 07:46:28.96163+00', 0, '2027-01-01 03:00:00+00', '2026-12-31 07:46:29.220988+00', 9, false, NULL, 1, true);



INSERT INTO public.series VALUES (1, 1, 1, 'gemv', 'mine', false, '{"m": 512, "n": 512, "dtype": "f32", "layout": "col", "alpha": 1, "beta": 0}', 'time', 'stand-in', 's', 'lower', NULL, NULL, 524288, 1052672, 'f32', 'f6d7f2a876c279cab28a5e08de03116c', 'gemv mine m=512 n=512 dtype=f32 layout=col alpha=1 beta=0 time h100', 'gemv	alpha=011 beta=010 dtype=f0232 layout=col m=03512 n=03512	h03100	mine', '', false);
INSERT INTO public.series VALUES (2, 1, 2, NULL, 'reduce', false, '{}', 'time', 'posted', 's', 'lower', 'cublas', '78d3c1b52cefaa50e225145064e7fd9c', NULL, NULL, NULL, '8690c0d2b04dc22bcba2c818016a7fb1', ' reduce  time bench', '~	reduce		bench', '', false);
INSERT INTO public.series VALUES (3, 1, 2, NULL, 'cublas', false, '{}', 'time', 'posted', 's', 'lower', 'cublas', '78d3c1b52cefaa50e225145064e7fd9c', NULL, NULL, NULL, '78d3c1b52cefaa50e225145064e7fd9c', ' cublas  time bench', '~	cublas		bench', '', false);
INSERT INTO public.series VALUES (4, 1, 2, NULL, 'new-name', false, '{}', 'time', 'posted', 's', 'lower', 'cublas', '78d3c1b52cefaa50e225145064e7fd9c', NULL, NULL, NULL, '82b88ccd580482c35fefab093d377c32', ' new-name  time bench', '~	new-name		bench', '', false);
INSERT INTO public.series VALUES (5, 1, 2, NULL, 'throughput', false, '{}', 'GB/s', 'posted', 'GB/s', NULL, NULL, NULL, NULL, NULL, NULL, '54094f235a06cadfd47c24162e4431f9', ' throughput  gb/s bench', '~	throughput		bench', '', false);
INSERT INTO public.series VALUES (6, 2, 3, NULL, 'softmax', false, '{"n": 1024}', 'time', 'csv', 's', 'lower', NULL, NULL, NULL, NULL, NULL, 'a1c212a148b3335311160c5bc01ebc98', ' softmax n=1024 time archive', '~	softmax	n=041024	archive', '', false);
INSERT INTO public.series VALUES (7, 2, 3, NULL, 'softmax', false, '{"n": 4096}', 'time', 'csv', 's', 'lower', NULL, NULL, NULL, NULL, NULL, 'b6ecec029ee162bc9161cc63b0d97682', ' softmax n=4096 time archive', '~	softmax	n=044096	archive', '', false);
INSERT INTO public.series VALUES (8, 1, 1, 'gemv', 'tuned', false, '{}', 'time', 'stand-in', 's', 'lower', NULL, NULL, NULL, NULL, NULL, '0a6f409a1e5f2077243626bf15713663', 'gemv tuned  time h100', 'gemv		h03100	tuned', '', false);
INSERT INTO public.series VALUES (9, 3, 4, 'solve', 'k', false, '{}', 'time', 'program', 's', 'lower', NULL, NULL, NULL, NULL, NULL, '2ad63a93632ed1ca570c5a9d39cd9172', 'solve k  time builder', 'solve		builder	k', '', false);
INSERT INTO public.series VALUES (10, 4, 1, 'train', 'wall time', false, '{}', 'time', 'program', 's', 'lower', NULL, NULL, NULL, NULL, NULL, '4e95f9e92f735aeab9b8d9902f1b8fca', 'train wall time  time h100', 'train		h03100	wall time', '', false);
INSERT INTO public.series VALUES (11, 4, 1, 'train', 'GPU energy', false, '{}', 'energy', 'program', 'J', 'lower', NULL, NULL, NULL, NULL, NULL, '43806b1e2a04e68a4155187af0cf478e', 'train gpu energy  energy h100', 'train		h03100	gpu energy', '', false);
INSERT INTO public.series VALUES (12, 4, 1, 'train', 'peak memory', false, '{}', 'memory', 'program', 'bytes', 'lower', NULL, NULL, NULL, NULL, NULL, 'd9cec15a031e0e63cc04dfb3cfd55079', 'train peak memory  memory h100', 'train		h03100	peak memory', '', false);
INSERT INTO public.series VALUES (13, 4, 1, 'train', 'GPU time', false, '{}', 'time', 'cupti', 's', 'lower', NULL, NULL, NULL, NULL, NULL, '377794ca61bc7189ae7ca64ccd7f77a2', 'train gpu time  time h100', 'train		h03100	gpu time', '', false);
INSERT INTO public.series VALUES (14, 4, 1, 'train', 'sgd_update', false, '{}', 'time', 'cupti', 's', 'lower', NULL, NULL, NULL, NULL, NULL, 'e754088608e1d17a7874af1f1c541a3c', 'train sgd_update  time h100', 'train		h03100	sgd_update', '', false);
INSERT INTO public.series VALUES (16, 5, 2, NULL, 'after', false, '{}', 'time', 'posted', 's', 'lower', NULL, NULL, NULL, NULL, NULL, 'b408169aadb4ccaaf0aba6b796f23078', ' after  time bench', '~	after		bench', '', false);
INSERT INTO public.series VALUES (17, 2, 3, NULL, 'k', false, '{}', 'step', 'csv', 'steps/s', 'higher', NULL, NULL, NULL, NULL, NULL, '0f5158444209888723555b141c376aba', ' k  step archive', '~	k		archive', '', false);
INSERT INTO public.series VALUES (18, 6, 5, NULL, 'held', false, '{}', 'time', 'posted', 's', 'lower', NULL, NULL, NULL, NULL, NULL, 'a6004b81febdab560a551ff138f37440', ' held  time capped', '~	held		capped', '', false);



INSERT INTO public.series_keys VALUES ('0a6f409a1e5f2077243626bf15713663', 8, NULL);
INSERT INTO public.series_keys VALUES ('0f5158444209888723555b141c376aba', 17, NULL);
INSERT INTO public.series_keys VALUES ('2ad63a93632ed1ca570c5a9d39cd9172', 9, NULL);
INSERT INTO public.series_keys VALUES ('377794ca61bc7189ae7ca64ccd7f77a2', 13, NULL);
INSERT INTO public.series_keys VALUES ('43806b1e2a04e68a4155187af0cf478e', 11, NULL);
INSERT INTO public.series_keys VALUES ('4e95f9e92f735aeab9b8d9902f1b8fca', 10, NULL);
INSERT INTO public.series_keys VALUES ('5266e1a553d1184f6ce346a8512602f3', 16, '{"operation": null, "kernel": "before", "params": {}}');
INSERT INTO public.series_keys VALUES ('54094f235a06cadfd47c24162e4431f9', 5, NULL);
INSERT INTO public.series_keys VALUES ('78d3c1b52cefaa50e225145064e7fd9c', 3, NULL);
INSERT INTO public.series_keys VALUES ('82b88ccd580482c35fefab093d377c32', 4, NULL);
INSERT INTO public.series_keys VALUES ('8690c0d2b04dc22bcba2c818016a7fb1', 2, NULL);
INSERT INTO public.series_keys VALUES ('a1c212a148b3335311160c5bc01ebc98', 6, NULL);
INSERT INTO public.series_keys VALUES ('a6004b81febdab560a551ff138f37440', 18, NULL);
INSERT INTO public.series_keys VALUES ('b408169aadb4ccaaf0aba6b796f23078', 16, NULL);
INSERT INTO public.series_keys VALUES ('b6ecec029ee162bc9161cc63b0d97682', 7, NULL);
INSERT INTO public.series_keys VALUES ('d9cec15a031e0e63cc04dfb3cfd55079', 12, NULL);
INSERT INTO public.series_keys VALUES ('ddb9b59792d137324ebc6e7a04a597fd', 4, '{"operation": null, "kernel": "old-name", "params": {}}');
INSERT INTO public.series_keys VALUES ('e754088608e1d17a7874af1f1c541a3c', 14, NULL);
INSERT INTO public.series_keys VALUES ('f6d7f2a876c279cab28a5e08de03116c', 1, NULL);






INSERT INTO public.silences VALUES ('orin', 'worker bc0d585683fc4902bdb26f6428bda2e2 2026-12-31T07:46:40.769800+00:00');



INSERT INTO public.source_uses VALUES ('0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', 1);
INSERT INTO public.source_uses VALUES ('4fa00d42c0b1d33dfefe3a570f7386f170affef3529d64444b730bb0003afbd3', 7);
INSERT INTO public.source_uses VALUES ('920205d2e799749355db182ec5b00572e328a649a9d76a0bfc05bbb6546702a4', 7);
INSERT INTO public.source_uses VALUES ('a8725b3fb3b49b2246053ababd1644920934858ccb3782b0eb80c0e7ba27dc8f', 7);
INSERT INTO public.source_uses VALUES ('b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4', 1);
INSERT INTO public.source_uses VALUES ('ba6e6b53cc064d62e9c5ecdaee79288b18f014173a28fc68b0de9c7f4a2a889a', 7);
INSERT INTO public.source_uses VALUES ('f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871', 1);
INSERT INTO public.source_uses VALUES ('fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44', 3);
INSERT INTO public.source_uses VALUES ('fd1c9c355d5bd22a12373b45211f2bcc623965ab6f2746efe2d1af0ace24fbaf', 7);



INSERT INTO public.sources VALUES ('0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440', '// cost
1.0
');
INSERT INTO public.sources VALUES ('4fa00d42c0b1d33dfefe3a570f7386f170affef3529d64444b730bb0003afbd3', 'import torch

Model = torch.nn.ReLU


def get_init_inputs():
    return []


def get_inputs():
    return [torch.randn(64)]


def make(n):
    return {"x": torch.randn(n, requires_grad=True)}


def prepare():
    return {"gain": 2.0}


def scaled(x, gain=2.0):
    return gain * x
');
INSERT INTO public.sources VALUES ('920205d2e799749355db182ec5b00572e328a649a9d76a0bfc05bbb6546702a4', '# Every key that a manifest may have. It is planned, and never compiled.
version = 1

[build]
compiler = "nvcc"
std = "c++17"
flags = ["--use_fast_math"]
include_dirs = ["include"]
skip_headers = ["helper_cuda.h"]

[python]
path = ["include"]
installed = ["flash_attn"]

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
dependent_launch = false
tolerance = 1e-4
shapes.quick = [{ m = 512, n = 512 }, { m = 64, n = 32768 }]
shapes.nightly = [{ m = 40000, n = 4096 }]

[[kernel]]
name = "two-passes"
source = "kernels.cu"
operation = "lookup"
scratch.partial = { dtype = "acc", shape = ["n"] }
zeroed = ["partial"]
tensor_maps.table_map = { buffer = "table", box = [8, 32], swizzle = 128, round_to_tf32 = false }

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
dependent_launch = true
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

[[kernel]]
name = "fused"
entry = "layers.py:scaled"
operation = "scale"
setup = "layers.py:prepare"
clobbers = ["dy"]
compile = true
cuda_graph = true
tags = ["quick"]

[operations.scale]
inputs = "layers.py:make"
reference = "layers.py:scaled"
baseline = "torch.compile"
passes = ["forward", "backward", "both"]
arrays = "torch"
precision = "bf16"
shapes = [{ n = [64, 128], causal = true, reduction = "sum" }]
kernels.plain = "layers.py:scaled"
tags = ["layers"]

[operations.relu]
problem = "layers.py"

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

[[program]]
name = "decode"
summary = "A project''s own benchmark"
build = "true"
command = "printf ''kernel,time\\nstep,{n}\\n'' > out.csv"
shapes = [{ n = 8 }]
results = "out.csv"
mapping = "out.mapping.json"
read = { unit = "ms" }
range = "step"
env = { THREADS = 1 }
files = ["kernels.cu", "out.mapping.json"]
backend = "cuda"
repeats = 1
timeout_s = 10
build_timeout_s = 10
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
INSERT INTO public.sources VALUES ('fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44', '[[program]]
name = "solve"
command = "./solve"
');
INSERT INTO public.sources VALUES ('fd1c9c355d5bd22a12373b45211f2bcc623965ab6f2746efe2d1af0ace24fbaf', '#define TILE 64
');



INSERT INTO public.tasks VALUES (1, 1, 'succeeded', 1, '{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}', NULL, NULL, 1, 'f08a738cccb64fd2b13c74a913e4e6ee', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '627c4507b0ed4759b9bd25cc0ac6071a', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', 'Done.', NULL, 1, '2026-12-31 07:46:25.735681+00', '2026-12-31 07:46:25.813185+00');
INSERT INTO public.tasks VALUES (2, 2, 'succeeded', 1, '{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}', NULL, NULL, 1, '88b27a3e37d1456e822cac1ab527e82f', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '627c4507b0ed4759b9bd25cc0ac6071a', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', 'Done.', NULL, 2, '2026-12-31 07:46:25.87831+00', '2026-12-31 07:46:25.896934+00');
INSERT INTO public.tasks VALUES (3, 3, 'succeeded', 1, '{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}', NULL, NULL, 1, '4232ef09840f48dc8b830e746f2b7ebd', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '627c4507b0ed4759b9bd25cc0ac6071a', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', 'Done.', NULL, 3, '2026-12-31 07:46:25.952968+00', '2026-12-31 07:46:25.979168+00');
INSERT INTO public.tasks VALUES (4, 4, 'succeeded', 1, '{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}', NULL, NULL, 1, '01f76e0dcf68443a9c799d61f911f5db', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '627c4507b0ed4759b9bd25cc0ac6071a', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', 'Done.', NULL, 4, '2026-12-31 07:46:26.03881+00', '2026-12-31 07:46:26.061227+00');
INSERT INTO public.tasks VALUES (5, 5, 'succeeded', 1, '{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}', NULL, NULL, 1, '566227d93bd240e3b3317df8e7ab0a38', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '627c4507b0ed4759b9bd25cc0ac6071a', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', 'Done.', NULL, 5, '2026-12-31 07:46:26.126758+00', '2026-12-31 07:46:26.145169+00');
INSERT INTO public.tasks VALUES (6, 6, 'succeeded', 1, '{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}', NULL, NULL, 1, '4d9d431c2e194d2d883690e4790b12e4', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '627c4507b0ed4759b9bd25cc0ac6071a', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', 'Done.', NULL, 6, '2026-12-31 07:46:26.207087+00', '2026-12-31 07:46:26.224263+00');
INSERT INTO public.tasks VALUES (7, 7, 'succeeded', 0, '{"project":"default","backends":["cuda"],"host_code":false,"selectors":["h100"],"testbed":null,"follows_gpu":false}', NULL, NULL, 1, '2657149f9c3c4561811274e32ef729c5', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '627c4507b0ed4759b9bd25cc0ac6071a', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', 'Done.', NULL, 7, '2026-12-31 07:46:26.54571+00', '2026-12-31 07:46:26.592063+00');
INSERT INTO public.tasks VALUES (8, 8, 'failed', 1, '{"project":"default","backends":["cpu","cuda"],"host_code":false,"selectors":[],"testbed":"h100","follows_gpu":true}', 3600, '2026-12-31 08:46:29.021245+00', 1, '99368fc7f45f4cac8cd9af1d112aaede', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', 'f9fec36ce6094910bcc9351e6c66af5f', 'GPU-h100', 'h100', NULL, '{}', '', '', 'the disk is full', NULL, '2026-12-31 07:46:29.048661+00', '2026-12-31 07:46:29.062159+00');
INSERT INTO public.tasks VALUES (9, 9, 'succeeded', 1, '{"project":"default","backends":["cpu","cuda"],"host_code":false,"selectors":[],"testbed":"h100","follows_gpu":true}', 3600, '2026-12-31 08:46:29.217795+00', 1, '8870006dbaa04225b0961714adc3560b', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', 'f9fec36ce6094910bcc9351e6c66af5f', 'GPU-h100', 'h100', NULL, '{"done": 0, "total": 0}', '', '', NULL, 15, '2026-12-31 07:46:29.26636+00', '2026-12-31 07:46:29.298311+00');
INSERT INTO public.tasks VALUES (10, 10, 'succeeded', 1, '{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":[],"testbed":null,"follows_gpu":true}', 3600, '2026-12-31 08:46:29.832383+00', 1, 'eac8bead8582403db1cc5a5015eb4567', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '40d665af9e73426da0ce78680631a0ca', 'GPU-builder', 'builder', NULL, '{"done": 0, "total": 0}', '', '', NULL, 16, '2026-12-31 07:46:30.807169+00', '2026-12-31 07:46:30.821301+00');
INSERT INTO public.tasks VALUES (11, 11, 'succeeded', 1, '{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":[],"testbed":null,"follows_gpu":true}', 3600, '2026-12-31 08:46:29.840346+00', 1, '77cb0ebb50b54545bdd340c8988d541d', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '40d665af9e73426da0ce78680631a0ca', 'GPU-builder', 'builder', NULL, '{"done": 0, "total": 0}', '', '', NULL, 17, '2026-12-31 07:46:30.895086+00', '2026-12-31 07:46:30.912122+00');
INSERT INTO public.tasks VALUES (12, 12, 'succeeded', 1, '{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":[],"testbed":null,"follows_gpu":true}', 3600, '2026-12-31 08:46:29.843321+00', 1, 'f04bdacee9fb4df98f8d7254e263660e', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '40d665af9e73426da0ce78680631a0ca', 'GPU-builder', 'builder', NULL, '{"done": 0, "total": 0}', '', '', NULL, 18, '2026-12-31 07:46:30.993142+00', '2026-12-31 07:46:31.005521+00');
INSERT INTO public.tasks VALUES (13, 13, 'succeeded', 1, '{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":[],"testbed":null,"follows_gpu":true}', 3600, '2026-12-31 08:46:30.752894+00', 1, '67f72b4f8f564d3b8719a61a7c96beba', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '40d665af9e73426da0ce78680631a0ca', 'GPU-builder', 'builder', NULL, '{"done": 0, "total": 0}', '', '', NULL, 19, '2026-12-31 07:46:31.082364+00', '2026-12-31 07:46:31.097444+00');
INSERT INTO public.tasks VALUES (14, 14, 'succeeded', 0, '{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":["builder"],"testbed":null,"follows_gpu":false}', NULL, NULL, 1, 'fdee81c04a98491eb580285d90fea9bf', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '40d665af9e73426da0ce78680631a0ca', 'GPU-builder', 'builder', NULL, '{"done": 0, "total": 0}', '', '', NULL, 20, '2026-12-31 07:46:31.378704+00', '2026-12-31 07:46:31.401255+00');
INSERT INTO public.tasks VALUES (15, 15, 'succeeded', 2, '{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":["builder"],"testbed":null,"follows_gpu":true}', 3600, '2026-12-31 08:46:32.578006+00', 1, '1b7f5a52bba743198221d8d50404aa01', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '40d665af9e73426da0ce78680631a0ca', 'GPU-builder', 'builder', NULL, '{"done": 0, "total": 0}', '', '', NULL, 21, '2026-12-31 07:46:32.619002+00', '2026-12-31 07:46:32.633504+00');
INSERT INTO public.tasks VALUES (16, 16, 'succeeded', 2, '{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":["builder"],"testbed":null,"follows_gpu":true}', 3600, '2026-12-31 08:46:32.758998+00', 1, 'f6978f555f51455fb6349947c4fa39ae', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '40d665af9e73426da0ce78680631a0ca', 'GPU-builder', 'builder', NULL, '{"done": 0, "total": 0}', '', '', NULL, 22, '2026-12-31 07:46:32.777744+00', '2026-12-31 07:46:32.792896+00');
INSERT INTO public.tasks VALUES (17, 17, 'succeeded', 1, '{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":[],"testbed":"builder","follows_gpu":true}', 3600, '2026-12-31 08:46:34.919572+00', 1, '08a672e89c574fb39d643e7361ef2d18', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', '40d665af9e73426da0ce78680631a0ca', 'GPU-builder', 'builder', NULL, '{"done": 0, "total": 0}', '', '', NULL, 23, '2026-12-31 07:46:35.078662+00', '2026-12-31 07:46:35.09652+00');
INSERT INTO public.tasks VALUES (18, 18, 'queued', 2, '{"project":"every-key","backends":["cuda"],"host_code":true,"selectors":[],"testbed":null,"follows_gpu":true}', NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, '{}', '', '', NULL, NULL, NULL, NULL);
INSERT INTO public.tasks VALUES (19, 19, 'queued', 1, '{"project":"default","backends":["cpu","cuda"],"host_code":false,"selectors":["h100"],"testbed":null,"follows_gpu":true}', NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, '{}', '', '', NULL, NULL, NULL, NULL);



INSERT INTO public.testbeds VALUES (1, 'h100', 'cuda', 'H100', 'GPU-h100', '{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}', '2026-12-31 07:46:25.63831+00');
INSERT INTO public.testbeds VALUES (2, 'bench', NULL, NULL, NULL, NULL, '2026-12-31 07:46:27.1756+00');
INSERT INTO public.testbeds VALUES (3, 'archive', NULL, NULL, NULL, NULL, '2026-12-31 07:46:28.805992+00');
INSERT INTO public.testbeds VALUES (4, 'builder', 'cuda', 'H100', 'GPU-builder', NULL, '2026-12-31 07:46:30.789508+00');
INSERT INTO public.testbeds VALUES (5, 'capped', NULL, NULL, NULL, NULL, '2026-12-31 07:46:35.504563+00');
INSERT INTO public.testbeds VALUES (6, 'orin-15w', 'cuda', 'Orin', 'orin', NULL, '2026-12-31 07:46:40.721378+00');
INSERT INTO public.testbeds VALUES (7, 'orin-maxn', 'cuda', 'Orin', 'orin', NULL, '2026-12-31 07:46:40.767022+00');



INSERT INTO public.tokens VALUES (1, 'ci', 'da96223d1a92b2ee52e4a9772c3fb0f722768efa0b9b830580a4311caea4b95c', 'submit', NULL, false, '2026-12-31 07:46:25.45378+00', '2026-12-31 07:46:25.475972+00', NULL);



INSERT INTO public.trend_queue VALUES (36, NULL, NULL, 1);
INSERT INTO public.trend_queue VALUES (37, NULL, NULL, 2);
INSERT INTO public.trend_queue VALUES (38, NULL, NULL, 3);
INSERT INTO public.trend_queue VALUES (39, NULL, NULL, 4);
INSERT INTO public.trend_queue VALUES (40, NULL, NULL, 5);
INSERT INTO public.trend_queue VALUES (41, NULL, NULL, 6);
INSERT INTO public.trend_queue VALUES (42, 29, NULL, NULL);



INSERT INTO public.trends VALUES (1, 6, 6, 1740823500000000, 1798703186207087, 1740823500, 'ok', 7.199480735835947e-06, 'f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871', NULL, 0.048751875774751485, 1740823200, 1740823500, -11.841501654565823, 0.004361673321900625, NULL, NULL, '\x000000f3b6f0d941126440c1', '\x0101bbc70b4ed9ae27c07b826fbaad0b28c0b8256e48e00c28c0aa9b7a39820c28c063c28e8cf80b28c0f2d0a462ae0c28c0bbc70b4ed9ae27c0', '\x00e873fc442f0600f3620c958430d93e006f0700452f0600c6b9611c7421d93e00f69a03452f0600f83f27691226d93e007d2e07452f0600575f4a80d62cd93e0004c20a452f06004ddde435e723d93e008b550e452f0600f6af1c326232de3e', NULL);
INSERT INTO public.trends VALUES (2, 18, 18, 1740823380000000, 1798703188151446, 1740823380, 'unchecked', 0.002002, NULL, 0.4995004995004995, NULL, 1740823200, 1740823380, -6.21410822338054, 0, NULL, NULL, '\x', '\x030362b8b039c2db18c076e5a42f3fdb18c09fbf5b36bcda18c062b8b039c2db18c076e5a42f3fdb18c09fbf5b36bcda18c0', '\x00e873fc442f0600fca9f1d24d62603f006f0700452f0600bac0e5b16664603f007d2e07452f060077d7d9907f66603f', NULL);
INSERT INTO public.trends VALUES (3, 19, 19, 1740823380000000, 1798703188151446, 1740823380, 'unchecked', 0.001, NULL, 1, NULL, 1740823200, 1740823380, -6.907755278982137, 0, NULL, NULL, '\x', '\x0404a0ff8f998aa11bc0a0ff8f998aa11bc0a0ff8f998aa11bc0a0ff8f998aa11bc0a0ff8f998aa11bc0a0ff8f998aa11bc0a0ff8f998aa11bc0a0ff8f998aa11bc0', '\x00e873fc442f0600fca9f1d24d62503f006f0700452f0600fca9f1d24d62503f00f69a03452f0600fca9f1d24d62503f007d2e07452f0600fca9f1d24d62503f', NULL);
INSERT INTO public.trends VALUES (4, 20, 20, 1740823380000000, 1798703188151446, 1740823380, 'unchecked', 0.005, NULL, 0.2, NULL, 1740823260, 1740823380, -5.298317366548036, 0, NULL, NULL, '\x', '\x0303539c941b7a3115c0539c941b7a3115c0539c941b7a3115c0539c941b7a3115c0539c941b7a3115c0539c941b7a3115c0', '\x006f0700452f06007b14ae47e17a743f00f69a03452f06007b14ae47e17a743f007d2e07452f06007b14ae47e17a743f', NULL);
INSERT INTO public.trends VALUES (5, 22, 22, 1798703188670563, 1798703188670563, 1798703188.670563, 'unchecked', 3.5, NULL, NULL, NULL, 1798703188.670563, 1798703188.670563, 1.252762968495368, 0, NULL, NULL, '\x', '\x0101603db52e510bf43f603db52e510bf43f', '\x63f89d38e96306000000000000000c40', NULL);
INSERT INTO public.trends VALUES (6, 23, 23, 1740823200000000, 1740823200000000, 1740823200, 'unchecked', 4.15e-05, NULL, NULL, NULL, 1740823200, 1740823200, -10.08981713072762, 0, NULL, NULL, '\x', '\x0101fe30ce82fc2d24c0fe30ce82fc2d24c0', '\x00e873fc442f060013f06b2409c2053f', NULL);
INSERT INTO public.trends VALUES (7, 24, 24, 1740823200000000, 1740823200000000, 1740823200, 'unchecked', 0.00016, NULL, NULL, NULL, 1740823200, 1740823200, -8.740336742730447, 0, NULL, NULL, '\x', '\x0101df1be46a0d7b21c0df1be46a0d7b21c0', '\x00e873fc442f0600f168e388b5f8243f', NULL);
INSERT INTO public.trends VALUES (8, 25, 25, 1798703189266360, 1798703189266360, 1798703189.26636, 'unchecked', 0.001, NULL, NULL, NULL, 1798703189.26636, 1798703189.26636, -6.907755278982137, 0, NULL, NULL, '\x', '\x0101a0ff8f998aa11bc0a0ff8f998aa11bc0', '\xb80fa738e9630600fca9f1d24d62503f', NULL);
INSERT INTO public.trends VALUES (9, 35, 35, 1798703189000005, 1798703195078662, 1798703189.000005, 'unchecked', 1.2, NULL, NULL, NULL, 1798703189, 1798703189.000005, 0.1823215567939546, 0, NULL, NULL, '\x0d00401582cdda4100000000', '\x03037596e4115056c73f7596e4115056c73f7596e4115056c73f0000000000000000000000000000000000000000000000007596e4115056c73f7596e4115056c73f7596e4115056c73f', '\x40ffa238e9630600000000000000f03f41ffa238e9630600000000000000f03f42ffa238e9630600000000000000f03f43ffa238e9630600333333333333f33f44ffa238e9630600333333333333f33f45ffa238e9630600333333333333f33f', NULL);
INSERT INTO public.trends VALUES (10, 36, 36, 1798703195296790, 1798703195296790, 1798703195.29679, 'unchecked', 5.15548, 'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10', NULL, NULL, 1798703195.29679, 1798703195.29679, 1.6400602266161883, 0, NULL, NULL, '\x', '\x01010d97cccaaf3dfa3f0d97cccaaf3dfa3f', '\x16140339e963060073ba2c26369f1440', NULL);
INSERT INTO public.trends VALUES (11, 37, 37, 1798703195296790, 1798703195296790, 1798703195.29679, 'unchecked', 618.3000000000029, 'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10', NULL, NULL, 1798703195.29679, 1798703195.29679, 6.426973776564528, 0, NULL, NULL, '\x', '\x010185601a9d38b5194085601a9d38b51940', '\x16140339e96306008066666666528340', NULL);
INSERT INTO public.trends VALUES (12, 38, 38, 1798703195296790, 1798703195296790, 1798703195.29679, 'unchecked', 1819082752, 'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10', NULL, NULL, 1798703195.29679, 1798703195.29679, 21.32159822857571, 0, NULL, NULL, '\x', '\x0101282ff24254523540282ff24254523540', '\x16140339e963060000000000401bdb41', NULL);
INSERT INTO public.trends VALUES (13, 39, 39, 1798703195296790, 1798703195296790, 1798703195.29679, 'unchecked', 0.00416482, 'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10', NULL, NULL, 1798703195.29679, 1798703195.29679, -5.48108222158414, 0, NULL, NULL, '\x', '\x01014a9061d1a0ec15c04a9061d1a0ec15c0', '\x16140339e96306003081195b210f713f', NULL);
INSERT INTO public.trends VALUES (14, 40, 40, 1798703195296790, 1798703195296790, 1798703195.29679, 'unchecked', 4.12471e-06, 'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10', NULL, NULL, 1798703195.29679, 1798703195.29679, -12.398514843679306, 0, NULL, NULL, '\x', '\x0101772539230acc28c0772539230acc28c0', '\x16140339e9630600a20bcca6df4cd13e', NULL);
INSERT INTO public.trends VALUES (16, 42, 42, 1798703195372613, 1798703195372613, 1798703195.372613, 'unchecked', 1, NULL, NULL, NULL, 1798703195.337867, 1798703195.372613, 0, 0, NULL, NULL, '\x', '\x02020000000000000000000000000000000000000000000000000000000000000000', '\x8bb40339e9630600000000000000f03f453c0439e9630600000000000000f03f', NULL);
INSERT INTO public.trends VALUES (17, 43, 43, 1740823200000000, 1740823200000000, 1740823200, 'unchecked', 2, NULL, NULL, NULL, 1740823200, 1740823200, 0.6931471805599453, 0, NULL, NULL, '\x', '\x0101ef39fafe422ee63fef39fafe422ee63f', '\x00e873fc442f06000000000000000040', NULL);



INSERT INTO public.triage VALUES (1, 1, '2026-12-31 07:46:27.110937+00', 'acknowledged', 'Looking into it.', 'admin');
INSERT INTO public.triage VALUES (2, 2, '2026-12-31 07:46:28.361259+00', 'fixed', 'Closed itself: the kernel works again at 77de68daec.', NULL);
INSERT INTO public.triage VALUES (3, 3, '2026-12-31 07:46:33.834177+00', 'open', 'Bisected: 311886beef is the first bad commit.', NULL);



INSERT INTO public.unfit_cards VALUES (5, '', 'capped', 'the GPU was unfit to measure, throttled to 345 of 1,980 MHz (power cap)', '2026-12-31 07:46:35.505587+00', '2026-12-31 07:46:35.506435+00', false, true);



INSERT INTO public.workers VALUES ('40d665af9e73426da0ce78680631a0ca', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', NULL, 4, 'builder', '[]', 'cuda', 'GPU-builder', '{"backend": "cuda", "model": "H100", "uuid": "GPU-builder", "index": null, "sm": 90, "memory_bytes": null, "power_mode": null, "integrated": false}', 'box', '0', '{"backend": "cuda", "arch": "sm_90", "model": "H100", "host": "box"}', true, '{}', NULL, false, '2026-12-31 07:46:30.791633+00', '2026-12-31 07:47:30.791635+00', '2026-12-31 07:46:35.142874+00');
INSERT INTO public.workers VALUES ('bc0d585683fc4902bdb26f6428bda2e2', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', NULL, 7, 'orin-maxn', '["orin-15w"]', 'cuda', 'orin', '{"backend": "cuda", "model": "Orin", "uuid": "orin", "index": null, "sm": 87, "memory_bytes": null, "power_mode": "MAXN", "integrated": false}', 'box', '0', '{"backend": "cuda", "arch": "sm_87", "model": "Orin", "host": "box", "power_mode": "MAXN"}', false, '{}', NULL, false, '2026-12-31 07:46:40.7698+00', '2026-12-31 07:46:41.169802+00', '2026-12-31 07:46:41.698032+00');
INSERT INTO public.workers VALUES ('f9fec36ce6094910bcc9351e6c66af5f', '901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1', NULL, 1, 'h100', '[]', 'cuda', 'GPU-h100', '{"backend": "cuda", "model": "H100", "uuid": "GPU-h100", "index": null, "sm": 90, "memory_bytes": null, "power_mode": null, "integrated": false}', 'box', '0', '{"backend": "cuda", "arch": "sm_90", "model": "H100", "host": "box"}', false, '{}', NULL, false, '2026-12-31 07:46:28.995923+00', '2026-12-31 07:47:28.995927+00', '2026-12-31 07:46:29.399613+00');



SELECT pg_catalog.setval('public.changes_id_seq', 3, true);



SELECT pg_catalog.setval('public.channels_id_seq', 1, true);



SELECT pg_catalog.setval('public.chosen_commits_id_seq', 5, true);



SELECT pg_catalog.setval('public.deliveries_id_seq', 12, true);



SELECT pg_catalog.setval('public.detection_queue_id_seq', 30, true);



SELECT pg_catalog.setval('public.import_mappings_id_seq', 1, true);



SELECT pg_catalog.setval('public.imports_id_seq', 2, true);



SELECT pg_catalog.setval('public.jobs_id_seq', 19, true);



SELECT pg_catalog.setval('public.mode_changes_id_seq', 1, true);



SELECT pg_catalog.setval('public.notes_id_seq', 1, true);



SELECT pg_catalog.setval('public.projects_id_seq', 7, true);



SELECT pg_catalog.setval('public.regressions_id_seq', 3, true);



SELECT pg_catalog.setval('public.repositories_id_seq', 1, true);



SELECT pg_catalog.setval('public.results_id_seq', 45, true);



SELECT pg_catalog.setval('public.rules_id_seq', 1, true);



SELECT pg_catalog.setval('public.runs_id_seq', 29, true);



SELECT pg_catalog.setval('public.schedules_id_seq', 1, true);



SELECT pg_catalog.setval('public.series_id_seq', 18, true);



SELECT pg_catalog.setval('public.signals_id_seq', 1, false);



SELECT pg_catalog.setval('public.tasks_id_seq', 19, true);



SELECT pg_catalog.setval('public.testbeds_id_seq', 7, true);



SELECT pg_catalog.setval('public.tokens_id_seq', 1, true);



SELECT pg_catalog.setval('public.trend_queue_id_seq', 42, true);



SELECT pg_catalog.setval('public.triage_id_seq', 3, true);



ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);



ALTER TABLE ONLY public.beliefs
    ADD CONSTRAINT pk_beliefs PRIMARY KEY (series_id);



ALTER TABLE ONLY public.bisections
    ADD CONSTRAINT pk_bisections PRIMARY KEY (regression_id);



ALTER TABLE ONLY public.browser_sessions
    ADD CONSTRAINT pk_browser_sessions PRIMARY KEY (cookie_hash);



ALTER TABLE ONLY public.changes
    ADD CONSTRAINT pk_changes PRIMARY KEY (id);



ALTER TABLE ONLY public.channels
    ADD CONSTRAINT pk_channels PRIMARY KEY (id);



ALTER TABLE ONLY public.chosen_commits
    ADD CONSTRAINT pk_chosen_commits PRIMARY KEY (id);



ALTER TABLE ONLY public.commits
    ADD CONSTRAINT pk_commits PRIMARY KEY (project_id, sha);



ALTER TABLE ONLY public.confirmations
    ADD CONSTRAINT pk_confirmations PRIMARY KEY (result_id);



ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT pk_deliveries PRIMARY KEY (id);



ALTER TABLE ONLY public.detection_queue
    ADD CONSTRAINT pk_detection_queue PRIMARY KEY (id);



ALTER TABLE ONLY public.detector
    ADD CONSTRAINT pk_detector PRIMARY KEY (process_name);



ALTER TABLE ONLY public.environments
    ADD CONSTRAINT pk_environments PRIMARY KEY (hash);



ALTER TABLE ONLY public.evidence
    ADD CONSTRAINT pk_evidence PRIMARY KEY (result_id);



ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT pk_idempotency_keys PRIMARY KEY (key_hash);



ALTER TABLE ONLY public.import_mappings
    ADD CONSTRAINT pk_import_mappings PRIMARY KEY (id);



ALTER TABLE ONLY public.imported_runs
    ADD CONSTRAINT pk_imported_runs PRIMARY KEY (run_id);



ALTER TABLE ONLY public.imports
    ADD CONSTRAINT pk_imports PRIMARY KEY (id);



ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT pk_jobs PRIMARY KEY (id);



ALTER TABLE ONLY public.merges
    ADD CONSTRAINT pk_merges PRIMARY KEY (id);



ALTER TABLE ONLY public.mode_changes
    ADD CONSTRAINT pk_mode_changes PRIMARY KEY (id);



ALTER TABLE ONLY public.notes
    ADD CONSTRAINT pk_notes PRIMARY KEY (id);



ALTER TABLE ONLY public.projects
    ADD CONSTRAINT pk_projects PRIMARY KEY (id);



ALTER TABLE ONLY public.regressions
    ADD CONSTRAINT pk_regressions PRIMARY KEY (id);



ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT pk_repositories PRIMARY KEY (id);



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



ALTER TABLE ONLY public.signals
    ADD CONSTRAINT pk_signals PRIMARY KEY (id);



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



ALTER TABLE ONLY public.trend_queue
    ADD CONSTRAINT pk_trend_queue PRIMARY KEY (id);



ALTER TABLE ONLY public.trends
    ADD CONSTRAINT pk_trends PRIMARY KEY (series_id);



ALTER TABLE ONLY public.triage
    ADD CONSTRAINT pk_triage PRIMARY KEY (id);



ALTER TABLE ONLY public.unfit_cards
    ADD CONSTRAINT pk_unfit_cards PRIMARY KEY (testbed_id, device_uuid);



ALTER TABLE ONLY public.workers
    ADD CONSTRAINT pk_workers PRIMARY KEY (id);



ALTER TABLE ONLY public.chosen_commits
    ADD CONSTRAINT uq_chosen_commits_repository_id_sha UNIQUE (repository_id, sha);



ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT uq_deliveries_subject_channel_id_occasion UNIQUE (subject, channel_id, occasion);



ALTER TABLE ONLY public.import_mappings
    ADD CONSTRAINT uq_import_mappings_project_id_header UNIQUE (project_id, header);



ALTER TABLE ONLY public.projects
    ADD CONSTRAINT uq_projects_name UNIQUE (name);



ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT uq_repositories_project_url UNIQUE (project, url);



ALTER TABLE ONLY public.testbeds
    ADD CONSTRAINT uq_testbeds_name UNIQUE (name);



ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT uq_tokens_secret_hash UNIQUE (secret_hash);



CREATE INDEX ix_beliefs_overdue_at ON public.beliefs USING btree (overdue_at);



CREATE INDEX ix_bisections_repository_id ON public.bisections USING btree (repository_id);



CREATE INDEX ix_bisections_state ON public.bisections USING btree (state);



CREATE INDEX ix_changes_after_result_id ON public.changes USING btree (after_result_id);



CREATE INDEX ix_changes_before_result_id ON public.changes USING btree (before_result_id);



CREATE INDEX ix_changes_end_position ON public.changes USING btree (end_position);



CREATE INDEX ix_changes_recovery_result_id ON public.changes USING btree (recovery_result_id);



CREATE INDEX ix_changes_regression_id ON public.changes USING btree (regression_id);



CREATE INDEX ix_changes_series_id ON public.changes USING btree (series_id);



CREATE INDEX ix_chosen_commits_job_id ON public.chosen_commits USING btree (job_id);



CREATE INDEX ix_chosen_commits_retry_at ON public.chosen_commits USING btree (retry_at);



CREATE INDEX ix_chosen_commits_state ON public.chosen_commits USING btree (state);



CREATE INDEX ix_commits_project_id_parent ON public.commits USING btree (project_id, parent);



CREATE INDEX ix_confirmations_base_result_id ON public.confirmations USING btree (base_result_id);



CREATE INDEX ix_confirmations_created_at ON public.confirmations USING btree (created_at);



CREATE INDEX ix_confirmations_outcome ON public.confirmations USING btree (outcome);



CREATE INDEX ix_confirmations_series_id ON public.confirmations USING btree (series_id);



CREATE INDEX ix_confirmations_testbed_id ON public.confirmations USING btree (testbed_id);



CREATE INDEX ix_deliveries_channel_id ON public.deliveries USING btree (channel_id);



CREATE INDEX ix_deliveries_state_next_attempt_at ON public.deliveries USING btree (state, next_attempt_at);



CREATE INDEX ix_idempotency_keys_created_at ON public.idempotency_keys USING btree (created_at);



CREATE INDEX ix_imported_runs_import_id ON public.imported_runs USING btree (import_id);



CREATE INDEX ix_imports_project_id ON public.imports USING btree (project_id);



CREATE INDEX ix_jobs_project ON public.jobs USING btree (project);



CREATE INDEX ix_jobs_status_id ON public.jobs USING btree (status, id);



CREATE INDEX ix_merges_series_id ON public.merges USING btree (series_id);



CREATE INDEX ix_notes_result_id ON public.notes USING btree (result_id);



CREATE INDEX ix_notes_series_id ON public.notes USING btree (series_id);



CREATE INDEX ix_regressions_held_until ON public.regressions USING btree (held_until);



CREATE INDEX ix_regressions_project_id ON public.regressions USING btree (project_id);



CREATE INDEX ix_regressions_stale ON public.regressions USING btree (stale);



CREATE INDEX ix_regressions_state ON public.regressions USING btree (state);



CREATE INDEX ix_results_history ON public.results USING btree (series_id, branch_key, "position", started_us, id);



CREATE INDEX ix_results_run_id ON public.results USING btree (run_id);



CREATE INDEX ix_runs_fingerprint ON public.runs USING btree (fingerprint);



CREATE INDEX ix_runs_job_id ON public.runs USING btree (job_id);



CREATE INDEX ix_runs_project_id_branch_key_position ON public.runs USING btree (project_id, branch_key, "position");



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



CREATE INDEX ix_trend_queue_series_id ON public.trend_queue USING btree (series_id);



CREATE INDEX ix_triage_regression_id ON public.triage USING btree (regression_id);



CREATE INDEX ix_workers_device_key ON public.workers USING btree (device_key);



CREATE INDEX ix_workers_testbed_id ON public.workers USING btree (testbed_id);



ALTER TABLE ONLY public.beliefs
    ADD CONSTRAINT fk_beliefs_series_id FOREIGN KEY (series_id) REFERENCES public.series(id) ON DELETE CASCADE;



ALTER TABLE ONLY public.bisections
    ADD CONSTRAINT fk_bisections_regression_id FOREIGN KEY (regression_id) REFERENCES public.regressions(id) ON DELETE CASCADE;



ALTER TABLE ONLY public.bisections
    ADD CONSTRAINT fk_bisections_repository_id FOREIGN KEY (repository_id) REFERENCES public.repositories(id) ON DELETE SET NULL;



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



ALTER TABLE ONLY public.chosen_commits
    ADD CONSTRAINT fk_chosen_commits_job_id FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE SET NULL;



ALTER TABLE ONLY public.chosen_commits
    ADD CONSTRAINT fk_chosen_commits_repository_id FOREIGN KEY (repository_id) REFERENCES public.repositories(id) ON DELETE CASCADE;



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



ALTER TABLE ONLY public.import_mappings
    ADD CONSTRAINT fk_import_mappings_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;



ALTER TABLE ONLY public.imported_runs
    ADD CONSTRAINT fk_imported_runs_import_id FOREIGN KEY (import_id) REFERENCES public.imports(id) ON DELETE CASCADE;



ALTER TABLE ONLY public.imported_runs
    ADD CONSTRAINT fk_imported_runs_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;



ALTER TABLE ONLY public.imports
    ADD CONSTRAINT fk_imports_project_id FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;



ALTER TABLE ONLY public.merges
    ADD CONSTRAINT fk_merges_series_id FOREIGN KEY (series_id) REFERENCES public.series(id) ON DELETE CASCADE;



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



ALTER TABLE ONLY public.trends
    ADD CONSTRAINT fk_trends_series_id FOREIGN KEY (series_id) REFERENCES public.series(id) ON DELETE CASCADE;



ALTER TABLE ONLY public.triage
    ADD CONSTRAINT fk_triage_regression_id FOREIGN KEY (regression_id) REFERENCES public.regressions(id) ON DELETE CASCADE;



ALTER TABLE ONLY public.unfit_cards
    ADD CONSTRAINT fk_unfit_cards_testbed_id FOREIGN KEY (testbed_id) REFERENCES public.testbeds(id) ON DELETE CASCADE;



ALTER TABLE ONLY public.workers
    ADD CONSTRAINT fk_workers_testbed_id FOREIGN KEY (testbed_id) REFERENCES public.testbeds(id) ON DELETE CASCADE;




