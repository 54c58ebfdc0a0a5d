BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE browser_sessions (
	cookie_hash VARCHAR NOT NULL, 
	token_hash VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_browser_sessions PRIMARY KEY (cookie_hash)
);
INSERT INTO "browser_sessions" VALUES('d5b78ddc834a1e484588e1f4bf5be0893f5ffa38ce215663c344efba4d00ce34','da96223d1a92b2ee52e4a9772c3fb0f722768efa0b9b830580a4311caea4b95c','2027-01-24 15:37:32.453391');
CREATE TABLE changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	series_id INTEGER, 
	regression_id INTEGER, 
	before_result_id INTEGER NOT NULL, 
	after_result_id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	state VARCHAR NOT NULL, 
	worse BOOLEAN NOT NULL, 
	cause VARCHAR NOT NULL, 
	confirmed BOOLEAN NOT NULL, 
	"before" FLOAT NOT NULL, 
	"after" FLOAT, 
	noise FLOAT NOT NULL, 
	size FLOAT NOT NULL, 
	recovery_result_id INTEGER, 
	span JSON NOT NULL, 
	end_position BIGINT NOT NULL, 
	alert_due BOOLEAN NOT NULL, 
	CONSTRAINT fk_changes_after_result_id FOREIGN KEY(after_result_id) REFERENCES results (id) ON DELETE CASCADE, 
	CONSTRAINT fk_changes_before_result_id FOREIGN KEY(before_result_id) REFERENCES results (id) ON DELETE CASCADE, 
	CONSTRAINT fk_changes_recovery_result_id FOREIGN KEY(recovery_result_id) REFERENCES results (id) ON DELETE SET NULL, 
	CONSTRAINT fk_changes_regression_id FOREIGN KEY(regression_id) REFERENCES regressions (id) ON DELETE SET NULL, 
	CONSTRAINT fk_changes_series_id FOREIGN KEY(series_id) REFERENCES series (id) ON DELETE SET NULL
);
INSERT INTO "changes" VALUES(1,1,1,5,6,'level','standing',1,'code',1,5.9950134047083737717e-06,7.20129021470837900808e-06,8.85923800045866085238e-04,2.01213363268315209575e-01,NULL,'[1, [1740823440000000, 1798213053075202, 5], [1740823500000000, 1798213053150099, 6], "1b6453892473a467d07372d45eb05abc2031647a", "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", false]',1740823500000000,0);
INSERT INTO "changes" VALUES(2,2,2,12,15,'failure','recovered',1,'environment',0,0.002001,NULL,0.0,1.0e+300,18,'[2, [1740823260000000, 1798213054025161, 9], [1740823320000000, 1798213054294058, 10], "356a192b7913b04c54574d18c28d46e6395428ab", "da4b9237bacccdf19c0760cab7aec4a8359010b0", true]',1740823320000000,0);
CREATE TABLE channels (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	url VARCHAR NOT NULL, 
	secret VARCHAR NOT NULL, 
	target VARCHAR NOT NULL, 
	projects JSON NOT NULL, 
	testbeds JSON NOT NULL, 
	least_effect FLOAT NOT NULL, 
	enabled BOOLEAN NOT NULL, 
	resting_until DATETIME, 
	created_at DATETIME NOT NULL
);
INSERT INTO "channels" VALUES(1,'hook','http://127.0.0.1:38375/hook','the-secret-of-the-frozen-channel','http://127.0.0.1','[]','[]',0.0,1,NULL,'2026-12-25 15:37:32.608448');
CREATE TABLE commits (
	project_id INTEGER NOT NULL, 
	sha VARCHAR NOT NULL, 
	parent VARCHAR, 
	time DATETIME, 
	position BIGINT NOT NULL, 
	CONSTRAINT pk_commits PRIMARY KEY (project_id, sha), 
	CONSTRAINT fk_commits_project_id FOREIGN KEY(project_id) REFERENCES projects (id) ON DELETE CASCADE
);
INSERT INTO "commits" VALUES(1,'b6589fc6ab0dc82cf12099d1c2d40ab994e8410c',NULL,'2025-03-01 10:00:00.000000',1740823200000000);
INSERT INTO "commits" VALUES(1,'356a192b7913b04c54574d18c28d46e6395428ab',NULL,'2025-03-01 10:01:00.000000',1740823260000000);
INSERT INTO "commits" VALUES(1,'da4b9237bacccdf19c0760cab7aec4a8359010b0',NULL,'2025-03-01 10:02:00.000000',1740823320000000);
INSERT INTO "commits" VALUES(1,'77de68daecd823babbb58edb1c8e14d7106e83bb',NULL,'2025-03-01 10:03:00.000000',1740823380000000);
INSERT INTO "commits" VALUES(1,'1b6453892473a467d07372d45eb05abc2031647a',NULL,'2025-03-01 10:04:00.000000',1740823440000000);
INSERT INTO "commits" VALUES(1,'ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4',NULL,'2025-03-01 10:05:00.000000',1740823500000000);
INSERT INTO "commits" VALUES(1,'0ade7c2cf97f75d009975f4d720d1fa6c19f4897',NULL,'2025-03-01 10:09:00.000000',1740823740000000);
CREATE TABLE confirmations (
	result_id INTEGER NOT NULL, 
	base_result_id INTEGER NOT NULL, 
	series_id INTEGER, 
	testbed_id INTEGER NOT NULL, 
	level FLOAT NOT NULL, 
	value FLOAT NOT NULL, 
	noise FLOAT NOT NULL, 
	least_effect FLOAT NOT NULL, 
	outcome VARCHAR NOT NULL, 
	job_id BIGINT, 
	base_s FLOAT, 
	head_s FLOAT, 
	reason VARCHAR, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_confirmations PRIMARY KEY (result_id), 
	CONSTRAINT fk_confirmations_base_result_id FOREIGN KEY(base_result_id) REFERENCES results (id) ON DELETE CASCADE, 
	CONSTRAINT fk_confirmations_result_id FOREIGN KEY(result_id) REFERENCES results (id) ON DELETE CASCADE, 
	CONSTRAINT fk_confirmations_series_id FOREIGN KEY(series_id) REFERENCES series (id) ON DELETE SET NULL, 
	CONSTRAINT fk_confirmations_testbed_id FOREIGN KEY(testbed_id) REFERENCES testbeds (id) ON DELETE CASCADE
);
INSERT INTO "confirmations" VALUES(6,5,1,1,5.9959217133115293402e-06,7.19948073583594735447e-06,2.99547272578774186405e-03,0.015,'code',7,5.9950134047083737717e-06,7.20129021470837900808e-06,NULL,'2026-12-25 15:37:33.408601');
CREATE TABLE deliveries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	channel_id INTEGER NOT NULL, 
	message_id VARCHAR NOT NULL, 
	subject VARCHAR NOT NULL, 
	occasion VARCHAR NOT NULL, 
	event VARCHAR NOT NULL, 
	title VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	path VARCHAR NOT NULL, 
	content JSON NOT NULL, 
	state VARCHAR NOT NULL, 
	attempts INTEGER NOT NULL, 
	next_attempt_at DATETIME NOT NULL, 
	give_up_at DATETIME NOT NULL, 
	last_attempt_at DATETIME, 
	error VARCHAR, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_deliveries_channel_id FOREIGN KEY(channel_id) REFERENCES channels (id) ON DELETE CASCADE, 
	CONSTRAINT uq_deliveries_subject_channel_id_occasion UNIQUE (subject, channel_id, occasion)
);
INSERT INTO "deliveries" VALUES(1,1,'msg_e795bee654994aed88a35eda20dc5d81','test 8a6ea7dbc47845a294fd7d1f2606c58c','channel.test 0','channel.test','A test from Kernelwatch','Alerts for this channel will arrive here.','/','{}','failed',1,'2026-12-25 15:37:34.681868','2026-12-25 15:37:32.630752','2026-12-25 15:37:32.681868','HTTP 410 Gone','2026-12-25 15:37:32.630767');
INSERT INTO "deliveries" VALUES(2,1,'msg_c02bfc76ce994dc7b4d4bb9368365d9c','test 4bfacff269a947e5b856b980f4fc6a61','channel.test 0','channel.test','A test from Kernelwatch','Alerts for this channel will arrive here.','/','{}','delivered',1,'2026-12-25 15:38:02.695541','2026-12-25 15:37:32.695546','2026-12-25 15:37:32.734644',NULL,'2026-12-25 15:37:32.695559');
INSERT INTO "deliveries" VALUES(3,1,'msg_bf7d80fd794746178d63297981a8bfe8','regression 1','regression.opened 0','regression.opened','gemv/mine is 20.1% slower on h100','gemv/mine m=512 n=512 dtype=f32 layout=col alpha=1 beta=0: 6.00 µs to 7.20 µs (+20.1%)
Commits: 1b64538924..ac3478d69a (Commit 5)
Cause: code. Measured again side by side, only the new source is slow.
Also moved: registers 32 to 64','/regressions/1','{"regression": {"id": 1, "project": "default", "state": "open", "cause": "code", "title": "gemv/mine is 20.1% slower on h100", "range": {"good": {"run_id": 5, "started_at": "2026-12-25T15:37:33.075202Z", "sha": "1b6453892473a467d07372d45eb05abc2031647a", "subject": "Commit 4"}, "bad": {"run_id": 6, "started_at": "2026-12-25T15:37:33.150099Z", "sha": "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", "subject": "Commit 5"}}, "opened_at": "2026-12-25T15:37:33.560624Z", "closed_at": null, "change_count": 1, "changes": [{"id": 1, "series": {"id": 1, "operation": "gemv", "kernel": "mine", "params": {"m": 512, "n": 512, "dtype": "f32", "layout": "col", "alpha": 1, "beta": 0}, "testbed": "h100", "metric": "time", "unit": "s", "direction": "lower"}, "regression_id": 1, "kind": "level", "state": "standing", "worse": true, "cause": "code", "confirmed": true, "before": 5.995013404708374e-06, "after": 7.201290214708379e-06, "effect": 0.2012133632683152, "noise": 0.0008859238000458661, "before_result_id": 5, "after_result_id": 6, "failure": null}]}, "explanation": {"summary": "Measured again side by side, only the new source is slow.", "moved": [{"name": "registers", "before": 32, "after": 64}], "environment": [], "failure_message": null, "confirmation": {"result_id": 6, "outcome": "code", "job_id": 7, "base_s": 5.995013404708374e-06, "head_s": 7.201290214708379e-06, "reason": null}}}','delivered',1,'2026-12-25 15:38:03.618183','2026-12-27 15:37:33.604459','2026-12-25 15:37:33.678421',NULL,'2026-12-25 15:37:33.604459');
INSERT INTO "deliveries" VALUES(4,1,'msg_bf961d4788f34533bd1b8f0e572e3311','regression 2','regression.opened 0','regression.opened','reduce fails on bench','reduce: fails
Commits: 356a192b79..da4b9237ba (Commit 2)
Cause: environment. The environment changed at the same run. Changed: cuda 13.0 to 13.1.','/regressions/2','{"regression": {"id": 2, "project": "default", "state": "open", "cause": "environment", "title": "reduce fails on bench", "range": {"good": {"run_id": 9, "started_at": "2026-12-25T15:37:34.025161Z", "sha": "356a192b7913b04c54574d18c28d46e6395428ab", "subject": "Commit 1"}, "bad": {"run_id": 10, "started_at": "2026-12-25T15:37:34.294058Z", "sha": "da4b9237bacccdf19c0760cab7aec4a8359010b0", "subject": "Commit 2"}}, "opened_at": "2026-12-25T15:37:34.521072Z", "closed_at": null, "change_count": 1, "changes": [{"id": 2, "series": {"id": 2, "operation": null, "kernel": "reduce", "params": {}, "testbed": "bench", "metric": "time", "unit": "s", "direction": "lower"}, "regression_id": 2, "kind": "failure", "state": "standing", "worse": true, "cause": "environment", "confirmed": false, "before": 0.002001, "after": null, "effect": null, "noise": 0.0, "before_result_id": 12, "after_result_id": 15, "failure": "fails"}]}, "explanation": {"summary": "The environment changed at the same run. Changed: cuda 13.0 to 13.1.", "moved": [], "environment": [{"name": "cuda", "before": "13.0", "after": "13.1"}], "failure_message": null, "confirmation": null}}','delivered',1,'2026-12-25 15:38:04.659184','2026-12-27 15:37:34.631824','2026-12-25 15:37:34.734191',NULL,'2026-12-25 15:37:34.631824');
INSERT INTO "deliveries" VALUES(5,1,'msg_aaa4d1c0b227485c8d7d199a742f1cd3','regression 2','regression.closed 0','regression.closed','Closed as fixed: reduce fails on bench','Closed itself: the kernel works again at 77de68daec.','/regressions/2','{"regression": {"id": 2, "project": "default", "state": "fixed", "cause": "environment", "title": "reduce fails on bench", "range": {"good": {"run_id": 9, "started_at": "2026-12-25T15:37:34.025161Z", "sha": "356a192b7913b04c54574d18c28d46e6395428ab", "subject": "Commit 1"}, "bad": {"run_id": 10, "started_at": "2026-12-25T15:37:34.294058Z", "sha": "da4b9237bacccdf19c0760cab7aec4a8359010b0", "subject": "Commit 2"}}, "opened_at": "2026-12-25T15:37:34.521072Z", "closed_at": "2026-12-25T15:37:35.029477Z", "change_count": 1, "changes": [{"id": 2, "series": {"id": 2, "operation": null, "kernel": "reduce", "params": {}, "testbed": "bench", "metric": "time", "unit": "s", "direction": "lower"}, "regression_id": 2, "kind": "failure", "state": "recovered", "worse": true, "cause": "environment", "confirmed": false, "before": 0.002001, "after": null, "effect": null, "noise": 0.0, "before_result_id": 12, "after_result_id": 15, "failure": "fails"}]}, "explanation": {"summary": "The environment changed at the same run. Changed: cuda 13.0 to 13.1.", "moved": [], "environment": [{"name": "cuda", "before": "13.0", "after": "13.1"}], "failure_message": null, "confirmation": null}}','delivered',1,'2026-12-25 15:38:05.109517','2026-12-27 15:37:35.072896','2026-12-25 15:37:35.198765',NULL,'2026-12-25 15:37:35.072896');
INSERT INTO "deliveries" VALUES(6,1,'msg_80692704f06d447683d397d735f36412','schedule 1 1','schedule.failed 0','schedule.failed','The schedule nightly failed','the disk is full','/jobs/8','{"schedule": {"name": "nightly", "cron": "0 3 * * *", "id": 1, "project": "default"}, "job_id": 8}','delivered',1,'2026-12-25 15:38:05.895024','2026-12-27 15:37:35.852242','2026-12-25 15:37:36.082903',NULL,'2026-12-25 15:37:35.852242');
INSERT INTO "deliveries" VALUES(7,1,'msg_b35c9a1f7c334dc3b7219c8267245acf','schedule 1 1','schedule.recovered 0','schedule.recovered','The schedule nightly works again','Its latest job ran to the end.','/jobs/9','{"schedule": {"name": "nightly", "cron": "0 3 * * *", "id": 1, "project": "default"}, "job_id": 9}','delivered',1,'2026-12-25 15:38:06.156058','2026-12-27 15:37:36.123493','2026-12-25 15:37:36.295488',NULL,'2026-12-25 15:37:36.123493');
INSERT INTO "deliveries" VALUES(8,1,'msg_7215b09582254e67b5812aa8ee44f8aa','mode change 1','testbed.mode_changed 0','testbed.mode_changed','orin-15w changed its power mode','The GPU of orin-15w went from power mode 15W to MAXN. Its jobs and schedules now run, and are charted, as orin-maxn.','/testbeds','{"mode_change": {"from_testbed": "orin-15w", "from_mode": "15W", "changed_at": "2026-12-25T15:37:36.725168Z", "to_mode": "MAXN", "to_testbed": "orin-maxn"}}','delivered',1,'2026-12-25 15:38:06.855470','2026-12-27 15:37:36.826097','2026-12-25 15:37:36.919197',NULL,'2026-12-25 15:37:36.826097');
INSERT INTO "deliveries" VALUES(9,1,'msg_f42f0854ff0045ee81ee81856d7eedfb','worker 239fe5e3a0de4aaaa4e1b98ecc729889 2026-12-25T15:37:36.727755+00:00','worker.silent 0','worker.silent','The worker of orin-maxn has gone silent','Last heard from box at Dec 25 15:37 UTC.','/testbeds','{"worker": {"last_seen_at": "2026-12-25T15:37:36.727755Z", "host": "box", "testbed": "orin-maxn", "id": "239fe5e3a0de4aaaa4e1b98ecc729889"}}','delivered',1,'2026-12-25 15:38:07.566695','2026-12-27 15:37:37.554994','2026-12-25 15:37:37.623870',NULL,'2026-12-25 15:37:37.554994');
CREATE TABLE detector (
	process_name VARCHAR NOT NULL, 
	until DATETIME NOT NULL, 
	CONSTRAINT pk_detector PRIMARY KEY (process_name)
);
CREATE TABLE environments (
	hash VARCHAR NOT NULL, 
	content JSON NOT NULL, 
	CONSTRAINT pk_environments PRIMARY KEY (hash)
);
INSERT INTO "environments" VALUES('3092a88628e31be5','{"driver": "580"}');
INSERT INTO "environments" VALUES('2158e6c192e4d47f','{"cuda": "13.0"}');
INSERT INTO "environments" VALUES('2ce15f5b63f19c71','{"cuda": "13.1"}');
INSERT INTO "environments" VALUES('44136fa355b3678a','{}');
CREATE TABLE evidence (
	result_id INTEGER NOT NULL, 
	content JSON NOT NULL, 
	CONSTRAINT pk_evidence PRIMARY KEY (result_id), 
	CONSTRAINT fk_evidence_result_id FOREIGN KEY(result_id) REFERENCES results (id) ON DELETE CASCADE
);
INSERT INTO "evidence" VALUES(1,'{"rates": {"gflops": 87.29912240494949, "gb_per_s": 175.28026920368762, "intensity": 0.49805447470817127, "bound": "memory", "memory_share": 0.058442995077271805, "compute_share": 0.0017459824480989896, "share": 0.058442995077271805}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 32, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "source_hash": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO "evidence" VALUES(2,'{"rates": {"gflops": 87.50353885978879, "gb_per_s": 175.69069911691966, "intensity": 0.49805447470817127, "bound": "memory", "memory_share": 0.05857984307224328, "compute_share": 0.0017500707771957759, "share": 0.05857984307224328}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 32, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "source_hash": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO "evidence" VALUES(3,'{"rates": {"gflops": 87.44076808675298, "gb_per_s": 175.5646671741837, "intensity": 0.4980544747081712, "bound": "memory", "memory_share": 0.05853782074855357, "compute_share": 0.0017488153617350596, "share": 0.05853782074855357}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 32, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "source_hash": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO "evidence" VALUES(4,'{"rates": {"gflops": 87.34897022824977, "gb_per_s": 175.3803542864077, "intensity": 0.49805447470817127, "bound": "memory", "memory_share": 0.05847636604380039, "compute_share": 0.0017469794045649953, "share": 0.05847636604380039}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 32, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "source_hash": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO "evidence" VALUES(5,'{"rates": {"gflops": 87.47023360853575, "gb_per_s": 175.62382841713816, "intensity": 0.49805447470817127, "bound": "memory", "memory_share": 0.058557546643809556, "compute_share": 0.001749404672170715, "share": 0.058557546643809556}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 32, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "source_hash": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO "evidence" VALUES(6,'{"rates": {"gflops": 72.82302977634453, "gb_per_s": 146.21498947281674, "intensity": 0.4980544747081712, "bound": "memory", "memory_share": 0.048751875774751485, "compute_share": 0.0014564605955268905, "share": 0.048751875774751485}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 64, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "source_hash": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO "evidence" VALUES(7,'{"rates": {"gflops": 72.80473142564932, "gb_per_s": 146.1782498155615, "intensity": 0.4980544747081714, "bound": "memory", "memory_share": 0.048739625818622, "compute_share": 0.0014560946285129865, "share": 0.048739625818622}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 64, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "source_hash": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO "evidence" VALUES(8,'{"rates": {"gflops": 87.45401629765061, "gb_per_s": 175.5912670976266, "intensity": 0.49805447470817127, "bound": "memory", "memory_share": 0.05854668985402615, "compute_share": 0.0017490803259530123, "share": 0.05854668985402615}, "timing": {"uncertainty": 0.002, "first_call_s": 0.01}, "accuracy": {"error": 1e-07, "tolerance": 1e-05}, "launches": [{"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "registers": 32, "shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1.0, "limiter": "warps"}], "build": {"source": "k.cu", "files": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "source_hash": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "conditions": {"clock_mhz": 1980.0, "throttle_reasons": []}, "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}]}');
INSERT INTO "evidence" VALUES(23,'{"source_name": "softmax"}');
INSERT INTO "evidence" VALUES(24,'{"source_name": "softmax"}');
CREATE TABLE idempotency_keys (
	key_hash VARCHAR NOT NULL, 
	body_hash VARCHAR NOT NULL, 
	created_id BIGINT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_idempotency_keys PRIMARY KEY (key_hash)
);
INSERT INTO "idempotency_keys" VALUES('8d7952775e9f1ec372d9a8a1394d824ebfd1293071c23bbc18a7955f12ed0216','57c81adbcfc2ea0c5ea8a62a948dd3d7910b4ee05baab1eaf483b056fcfe2504',13,'2026-12-25 15:37:35.394329');
CREATE TABLE jobs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	status VARCHAR NOT NULL, 
	title VARCHAR NOT NULL, 
	project VARCHAR NOT NULL, 
	purpose VARCHAR NOT NULL, 
	request JSON NOT NULL, 
	submitted_by VARCHAR NOT NULL, 
	error VARCHAR, 
	created_at DATETIME NOT NULL, 
	finished_at DATETIME
);
INSERT INTO "jobs" VALUES(1,'succeeded','mine','default','track','{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "commit": {"sha": "b6589fc6ab0dc82cf12099d1c2d40ab994e8410c", "branch": "main", "time": "2025-03-01T10:00:00Z", "parent": null, "subject": "Commit 0", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}','admin',NULL,'2026-12-25 15:37:32.770864','2026-12-25 15:37:32.887358');
INSERT INTO "jobs" VALUES(2,'succeeded','mine','default','track','{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "commit": {"sha": "356a192b7913b04c54574d18c28d46e6395428ab", "branch": "main", "time": "2025-03-01T10:01:00Z", "parent": null, "subject": "Commit 1", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}','admin',NULL,'2026-12-25 15:37:32.904605','2026-12-25 15:37:32.937748');
INSERT INTO "jobs" VALUES(3,'succeeded','mine','default','track','{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "commit": {"sha": "da4b9237bacccdf19c0760cab7aec4a8359010b0", "branch": "main", "time": "2025-03-01T10:02:00Z", "parent": null, "subject": "Commit 2", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}','admin',NULL,'2026-12-25 15:37:32.957411','2026-12-25 15:37:32.985402');
INSERT INTO "jobs" VALUES(4,'succeeded','mine','default','track','{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "commit": {"sha": "77de68daecd823babbb58edb1c8e14d7106e83bb", "branch": "main", "time": "2025-03-01T10:03:00Z", "parent": null, "subject": "Commit 3", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}','admin',NULL,'2026-12-25 15:37:32.999122','2026-12-25 15:37:33.038124');
INSERT INTO "jobs" VALUES(5,'succeeded','mine','default','track','{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "commit": {"sha": "1b6453892473a467d07372d45eb05abc2031647a", "branch": "main", "time": "2025-03-01T10:04:00Z", "parent": null, "subject": "Commit 4", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}','admin',NULL,'2026-12-25 15:37:33.057190','2026-12-25 15:37:33.093979');
INSERT INTO "jobs" VALUES(6,'succeeded','mine','default','track','{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "commit": {"sha": "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", "branch": "main", "time": "2025-03-01T10:05:00Z", "parent": null, "subject": "Commit 5", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}','admin',NULL,'2026-12-25 15:37:33.114627','2026-12-25 15:37:33.166922');
INSERT INTO "jobs" VALUES(7,'succeeded','mine','default','confirm','{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "gemv", "kernel": "mine", "params": {"m": 512, "n": 512, "dtype": "f32", "layout": "col", "alpha": 1, "beta": 0}}], "commit": {"sha": "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", "branch": "main", "time": "2025-03-01T10:05:00Z", "parent": null, "subject": "Commit 5", "dirty": false, "main_branch": "main"}, "against": {"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "gemv", "kernel": "mine", "params": {"m": 512, "n": 512, "dtype": "f32", "layout": "col", "alpha": 1, "beta": 0}}], "commit": {"sha": "1b6453892473a467d07372d45eb05abc2031647a", "branch": "main", "time": "2025-03-01T10:04:00Z", "parent": null, "subject": "Commit 4", "dirty": false, "main_branch": "main"}}, "project": "default", "testbeds": ["h100"], "placement": "any", "priority": "high", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}','confirmation',NULL,'2026-12-25 15:37:33.432209','2026-12-25 15:37:33.474087');
INSERT INTO "jobs" VALUES(8,'failed','gemv tuned m=64 n=64','default','track','{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "commit": null, "against": null, "project": "default", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false}','schedule #1','the disk is full','2026-12-25 15:37:35.689259','2026-12-25 15:37:35.765683');
INSERT INTO "jobs" VALUES(9,'succeeded','gemv tuned m=64 n=64','default','track','{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "commit": null, "against": null, "project": "default", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false}','schedule #1',NULL,'2026-12-25 15:37:35.961690','2026-12-25 15:37:36.110161');
INSERT INTO "jobs" VALUES(10,'queued','constant, two-passes, launcher, indexing','every-key','track','{"operation": null, "suite": null, "manifest": "b0652d3c7932be8dc3152e2c0e6db03f2daf9bf9727938d661223ea33a62b852", "sources": {"kernels.cu": "a8725b3fb3b49b2246053ababd1644920934858ccb3782b0eb80c0e7ba27dc8f", "include/tile.cuh": "fd1c9c355d5bd22a12373b45211f2bcc623965ab6f2746efe2d1af0ace24fbaf", "lookup.py": "ba6e6b53cc064d62e9c5ecdaee79288b18f014173a28fc68b0de9c7f4a2a889a"}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "commit": null, "against": null, "project": "every-key", "testbeds": [], "placement": "any", "priority": "low", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}','admin',NULL,'2026-12-25 15:37:36.232523',NULL);
INSERT INTO "jobs" VALUES(11,'queued','gemv tuned m=64 n=64','default','track','{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "commit": null, "against": null, "project": "default", "testbeds": ["h100"], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false}','admin',NULL,'2026-12-25 15:37:36.272719',NULL);
CREATE TABLE marks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	series_ids JSON NOT NULL, 
	run_id BIGINT
);
INSERT INTO "marks" VALUES(16,'[2]',16);
CREATE TABLE mode_changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	from_testbed VARCHAR NOT NULL, 
	to_testbed VARCHAR NOT NULL, 
	from_mode VARCHAR, 
	to_mode VARCHAR, 
	changed_at DATETIME NOT NULL, 
	announced BOOLEAN NOT NULL
);
INSERT INTO "mode_changes" VALUES(1,'orin-15w','orin-maxn','15W','MAXN','2026-12-25 15:37:36.725168',1);
CREATE TABLE noise (
	series_id INTEGER NOT NULL, 
	margin FLOAT NOT NULL, 
	CONSTRAINT pk_noise PRIMARY KEY (series_id), 
	CONSTRAINT fk_noise_series_id FOREIGN KEY(series_id) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "noise" VALUES(1,8.63861031857806466183e-03);
CREATE TABLE notes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	series_id INTEGER NOT NULL, 
	result_id INTEGER, 
	text VARCHAR NOT NULL, 
	author VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_notes_result_id FOREIGN KEY(result_id) REFERENCES results (id) ON DELETE SET NULL, 
	CONSTRAINT fk_notes_series_id FOREIGN KEY(series_id) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "notes" VALUES(1,4,11,'Café ☕','admin','2026-12-25 15:37:35.550180');
CREATE TABLE projects (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	main_branch VARCHAR, 
	commit_url VARCHAR, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT uq_projects_name UNIQUE (name)
);
INSERT INTO "projects" VALUES(1,'default','main','https://git.example.com/commit/{sha}','2026-12-25 15:37:32.767050');
INSERT INTO "projects" VALUES(2,'imported',NULL,NULL,'2026-12-25 15:37:35.433912');
INSERT INTO "projects" VALUES(3,'every-key',NULL,NULL,'2026-12-25 15:37:36.222287');
CREATE TABLE regressions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	project_id INTEGER NOT NULL, 
	state VARCHAR NOT NULL, 
	cause VARCHAR, 
	opened_at DATETIME NOT NULL, 
	closed_at DATETIME, 
	standing BOOLEAN NOT NULL, 
	closed_itself BOOLEAN NOT NULL, 
	reopenings INTEGER NOT NULL, 
	stale BOOLEAN NOT NULL, 
	CONSTRAINT fk_regressions_project_id FOREIGN KEY(project_id) REFERENCES projects (id) ON DELETE CASCADE
);
INSERT INTO "regressions" VALUES(1,1,'acknowledged','code','2026-12-25 15:37:33.560624',NULL,1,0,0,0);
INSERT INTO "regressions" VALUES(2,1,'fixed','environment','2026-12-25 15:37:34.521072','2026-12-25 15:37:35.029477',0,1,0,0);
CREATE TABLE results (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	series_id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	line VARCHAR, 
	position BIGINT NOT NULL, 
	started_us BIGINT NOT NULL, 
	dirty BOOLEAN NOT NULL, 
	variant VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	value FLOAT, 
	excluded VARCHAR, 
	source_hash VARCHAR, 
	vs_baseline FLOAT, 
	share FLOAT, 
	uncertainty FLOAT, 
	registers FLOAT, 
	occupancy FLOAT, 
	shared_bytes FLOAT, 
	local_bytes FLOAT, 
	launch_count FLOAT, 
	block_threads FLOAT, 
	grid_blocks FLOAT, 
	error FLOAT, 
	first_call_s FLOAT, 
	CONSTRAINT fk_results_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_results_series_id FOREIGN KEY(series_id) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "results" VALUES(1,1,1,'',1740823200000000,1798213052833998,0,'head','ok',6.00565029242808414659e-06,NULL,'0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440',NULL,5.84429950772718045937e-02,0.002,32.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01);
INSERT INTO "results" VALUES(2,1,2,'',1740823260000000,1798213052922520,0,'head','ok',5.99162053137179281782e-06,NULL,'0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440',NULL,5.85798430722432802997e-02,0.002,32.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01);
INSERT INTO "results" VALUES(3,1,3,'',1740823320000000,1798213052972366,0,'head','ok',5.9959217133115293402e-06,NULL,'0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440',NULL,5.85378207485535706489e-02,0.002,32.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01);
INSERT INTO "results" VALUES(4,1,4,'',1740823380000000,1798213053017949,0,'head','ok',6.00222302140476345142e-06,NULL,'0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440',NULL,5.8476366043800388772e-02,0.002,32.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01);
INSERT INTO "results" VALUES(5,1,5,'',1740823440000000,1798213053075202,0,'head','ok',5.99390190663487177746e-06,NULL,'0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440',NULL,5.85575466438095562637e-02,0.002,32.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01);
INSERT INTO "results" VALUES(6,1,6,'',1740823500000000,1798213053150099,0,'head','ok',7.19948073583594735447e-06,NULL,'f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871',NULL,4.87518757747514852596e-02,0.002,64.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01);
INSERT INTO "results" VALUES(7,1,7,NULL,1740823500000000,1798213053458105,0,'head','ok',7.20129021470837900808e-06,NULL,'f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871',NULL,0.048739625818622,0.002,64.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01);
INSERT INTO "results" VALUES(8,1,7,NULL,1740823500000000,1798213053458105,0,'base','ok',5.9950134047083737717e-06,NULL,'0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440',NULL,5.85466898540261473926e-02,0.002,32.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01);
INSERT INTO "results" VALUES(9,2,8,'',1740823200000000,1798213053776226,0,'head','unchecked',0.002,NULL,NULL,0.5,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(10,3,8,'',1740823200000000,1798213053776226,0,'head','unchecked',0.001,NULL,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(11,4,8,'',1740823200000000,1798213053776226,0,'head','unchecked',0.005,'A hot room.',NULL,0.2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(12,2,9,'',1740823260000000,1798213054025161,0,'head','unchecked',0.002001,NULL,NULL,4.9975012493753118159e-01,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(13,3,9,'',1740823260000000,1798213054025161,0,'head','unchecked',0.001,NULL,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(14,4,9,'',1740823260000000,1798213054025161,0,'head','unchecked',0.005,NULL,NULL,0.2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(15,2,10,'',1740823320000000,1798213054294058,0,'head','error',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(16,3,10,'',1740823320000000,1798213054294058,0,'head','unchecked',0.001,NULL,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(17,4,10,'',1740823320000000,1798213054294058,0,'head','unchecked',0.005,NULL,NULL,0.2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(18,2,11,'',1740823380000000,1798213054811023,0,'head','unchecked',0.002002,NULL,NULL,4.99500499500499517413e-01,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(19,3,11,'',1740823380000000,1798213054811023,0,'head','unchecked',0.001,NULL,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(20,4,11,'',1740823380000000,1798213054811023,0,'head','unchecked',0.005,NULL,NULL,0.2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(21,2,12,'faster',1740823740000000,1798213055357043,1,'head','unchecked',0.0019,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(22,5,13,'',1798213055383082,1798213055383082,0,'head','unchecked',3.5,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(23,6,14,'',1740823200000000,1740823200000000,0,'head','unchecked',4.15e-05,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(24,7,14,'',1740823200000000,1740823200000000,0,'head','unchecked',0.00016,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(25,8,15,'',1798213056072721,1798213056072721,0,'head','unchecked',0.001,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(26,2,16,'',1798213058380694,1798213058380694,0,'head','unchecked',0.002,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE rules (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	project VARCHAR NOT NULL, 
	testbed VARCHAR NOT NULL, 
	operation VARCHAR NOT NULL, 
	kernel VARCHAR NOT NULL, 
	params VARCHAR NOT NULL, 
	metric VARCHAR NOT NULL, 
	least_effect FLOAT, 
	muted_until DATETIME, 
	note VARCHAR NOT NULL
);
INSERT INTO "rules" VALUES(1,'*','*','*','new-*','*','*',0.05,NULL,'Noisy.');
CREATE TABLE runs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	project_id INTEGER NOT NULL, 
	testbed_id INTEGER NOT NULL, 
	method VARCHAR NOT NULL, 
	purpose VARCHAR NOT NULL, 
	job_id BIGINT, 
	fingerprint VARCHAR, 
	sha VARCHAR, 
	branch VARCHAR, 
	parent VARCHAR, 
	subject VARCHAR, 
	commit_time DATETIME, 
	dirty BOOLEAN NOT NULL, 
	backfill BOOLEAN NOT NULL, 
	line VARCHAR, 
	position BIGINT NOT NULL, 
	started_at DATETIME NOT NULL, 
	received_at DATETIME NOT NULL, 
	environment_hash VARCHAR NOT NULL, 
	ceilings JSON, 
	status_counts JSON NOT NULL, 
	CONSTRAINT fk_runs_environment_hash FOREIGN KEY(environment_hash) REFERENCES environments (hash), 
	CONSTRAINT fk_runs_project_id FOREIGN KEY(project_id) REFERENCES projects (id) ON DELETE CASCADE, 
	CONSTRAINT fk_runs_testbed_id FOREIGN KEY(testbed_id) REFERENCES testbeds (id) ON DELETE RESTRICT
);
INSERT INTO "runs" VALUES(1,1,1,'stand-in','track',1,NULL,'b6589fc6ab0dc82cf12099d1c2d40ab994e8410c','main',NULL,'Commit 0','2025-03-01 10:00:00.000000',0,0,'',1740823200000000,'2026-12-25 15:37:32.833998','2026-12-25 15:37:32.857516','3092a88628e31be5','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','{"ok": 1}');
INSERT INTO "runs" VALUES(2,1,1,'stand-in','track',2,NULL,'356a192b7913b04c54574d18c28d46e6395428ab','main',NULL,'Commit 1','2025-03-01 10:01:00.000000',0,0,'',1740823260000000,'2026-12-25 15:37:32.922520','2026-12-25 15:37:32.933481','3092a88628e31be5','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','{"ok": 1}');
INSERT INTO "runs" VALUES(3,1,1,'stand-in','track',3,NULL,'da4b9237bacccdf19c0760cab7aec4a8359010b0','main',NULL,'Commit 2','2025-03-01 10:02:00.000000',0,0,'',1740823320000000,'2026-12-25 15:37:32.972366','2026-12-25 15:37:32.981806','3092a88628e31be5','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','{"ok": 1}');
INSERT INTO "runs" VALUES(4,1,1,'stand-in','track',4,NULL,'77de68daecd823babbb58edb1c8e14d7106e83bb','main',NULL,'Commit 3','2025-03-01 10:03:00.000000',0,0,'',1740823380000000,'2026-12-25 15:37:33.017949','2026-12-25 15:37:33.034367','3092a88628e31be5','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','{"ok": 1}');
INSERT INTO "runs" VALUES(5,1,1,'stand-in','track',5,NULL,'1b6453892473a467d07372d45eb05abc2031647a','main',NULL,'Commit 4','2025-03-01 10:04:00.000000',0,0,'',1740823440000000,'2026-12-25 15:37:33.075202','2026-12-25 15:37:33.086956','3092a88628e31be5','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','{"ok": 1}');
INSERT INTO "runs" VALUES(6,1,1,'stand-in','track',6,NULL,'ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4','main',NULL,'Commit 5','2025-03-01 10:05:00.000000',0,0,'',1740823500000000,'2026-12-25 15:37:33.150099','2026-12-25 15:37:33.163082','3092a88628e31be5','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','{"ok": 1}');
INSERT INTO "runs" VALUES(7,1,1,'stand-in','confirm',7,NULL,'ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4','main',NULL,'Commit 5','2025-03-01 10:05:00.000000',0,0,NULL,1740823500000000,'2026-12-25 15:37:33.458105','2026-12-25 15:37:33.469109','3092a88628e31be5','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','{"ok": 2}');
INSERT INTO "runs" VALUES(8,1,2,'posted','track',NULL,NULL,'b6589fc6ab0dc82cf12099d1c2d40ab994e8410c','main',NULL,'Commit 0','2025-03-01 10:00:00.000000',0,0,'',1740823200000000,'2026-12-25 15:37:33.776226','2026-12-25 15:37:33.776478','2158e6c192e4d47f',NULL,'{"unchecked": 3}');
INSERT INTO "runs" VALUES(9,1,2,'posted','track',NULL,NULL,'356a192b7913b04c54574d18c28d46e6395428ab','main',NULL,'Commit 1','2025-03-01 10:01:00.000000',0,0,'',1740823260000000,'2026-12-25 15:37:34.025161','2026-12-25 15:37:34.025399','2158e6c192e4d47f',NULL,'{"unchecked": 3}');
INSERT INTO "runs" VALUES(10,1,2,'posted','track',NULL,NULL,'da4b9237bacccdf19c0760cab7aec4a8359010b0','main',NULL,'Commit 2','2025-03-01 10:02:00.000000',0,0,'',1740823320000000,'2026-12-25 15:37:34.294058','2026-12-25 15:37:34.294262','2ce15f5b63f19c71',NULL,'{"error": 1, "unchecked": 2}');
INSERT INTO "runs" VALUES(11,1,2,'posted','track',NULL,NULL,'77de68daecd823babbb58edb1c8e14d7106e83bb','main',NULL,'Commit 3','2025-03-01 10:03:00.000000',0,0,'',1740823380000000,'2026-12-25 15:37:34.811023','2026-12-25 15:37:34.811201','2ce15f5b63f19c71',NULL,'{"unchecked": 3}');
INSERT INTO "runs" VALUES(12,1,2,'posted','track',NULL,NULL,'0ade7c2cf97f75d009975f4d720d1fa6c19f4897','faster',NULL,'Commit 9','2025-03-01 10:09:00.000000',1,0,'faster',1740823740000000,'2026-12-25 15:37:35.357043','2026-12-25 15:37:35.357266','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(13,1,2,'posted','track',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'',1798213055383082,'2026-12-25 15:37:35.383082','2026-12-25 15:37:35.383233','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(14,2,3,'csv','track',NULL,'dfdf19cb65b642f2564e7d38fcdc3435c2f1dcd57b097ff7733d80b48bdb302b',NULL,NULL,NULL,NULL,NULL,0,0,'',1740823200000000,'2025-03-01 10:00:00.000000','2026-12-25 15:37:35.435816','44136fa355b3678a',NULL,'{"unchecked": 2}');
INSERT INTO "runs" VALUES(15,1,1,'stand-in','track',9,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'',1798213056072721,'2026-12-25 15:37:36.072721','2026-12-25 15:37:36.104931','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(16,1,2,'posted','track',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'',1798213058380694,'2026-12-25 15:37:38.380694','2026-12-25 15:37:38.380816','44136fa355b3678a',NULL,'{"unchecked": 1}');
CREATE TABLE samples (
	result_id INTEGER NOT NULL, 
	packed BLOB NOT NULL, 
	stored_at DATETIME NOT NULL, 
	CONSTRAINT pk_samples PRIMARY KEY (result_id), 
	CONSTRAINT fk_samples_result_id FOREIGN KEY(result_id) REFERENCES results (id) ON DELETE CASCADE
);
INSERT INTO "samples" VALUES(1,X'FDF34864BC42D93ED6FE23158015D93EE9F389525E23D93EBABEA97CAF37D93E50263827DB1CD93E86DE1A691F2FD93E6E99C40BFC33D93E63AE5B987020D93E1A79EF9F3117D93ECB95C8CD4434D93E8598069DBB43D93EE496316E0024D93E','2026-12-25 15:37:32.880773');
INSERT INTO "samples" VALUES(2,X'2E517906A133D93E3A2DD1C47F06D93E4DB407B75514D93E186BA6BA9A28D93E0C8EBE70D60DD93E4E8E0AC60F20D93E90CF5C80E924D93E715937BD6911D93ED21D564C3008D93EF0B1DD163225D93E71FA94A69F34D93EA6E3BC71F714D93E','2026-12-25 15:37:32.936817');
INSERT INTO "samples" VALUES(3,X'DE3954AA4238D93EEAA77C1D190BD93E9DDD9D9AF118D93ED05AD7573A2DD93E172BAA227112D93EF5CE53D1AD24D93E607DD86F8829D93EFE2D58170516D93E41687EF4C90CD93EB259B013D129D93EE7033B794139D93E10C80B739319D93E','2026-12-25 15:37:32.984606');
INSERT INTO "samples" VALUES(4,X'F0C52DA60B3FD93EF61FD5F2D511D93E101C9129B21FD93E17CFD65B0034D93E85F7CEF12F19D93E83F98688712BD93EBCB05B754D30D93E616DEADCC41CD93E473F4A3E8713D93E588DBE2C9630D93EB832A2B90A40D93E9DF3892D5420D93E','2026-12-25 15:37:33.037267');
INSERT INTO "samples" VALUES(5,X'9D3187E51536D93E0047B83DF008D93E6EF02E89C716D93E9CFB99860E2BD93EE22EC5A04710D93E7ED0D1BC8222D93E82962DF05C27D93E56EE7546DB13D93E695C66EFA00AD93E55CCC18DA527D93ED9A9749E1437D93E5CD8A7536917D93E','2026-12-25 15:37:33.093025');
INSERT INTO "samples" VALUES(6,X'C8CB37193948DE3E4EA28ACDFE11DE3E276589C69E22DE3E84E3E7D9F93ADE3E63ADE732D01ADE3E1BD21D06B630DE3EA9B5D5128A36DE3EC0549A031C1FDE3E16AACB860614DE3EC4126A4BE136DE3E8B91E40D6B49DE3E1B71AE1B6123DE3E','2026-12-25 15:37:33.166022');
INSERT INTO "samples" VALUES(7,X'D0AAB3E32B4ADE3E27BCD01AEE13DE3E989BA5258F24DE3E52F130CAEB3CDE3E8B666C11C01CDE3E66B4524DA732DE3E1BD70ABA7B38DE3ECD9FE2280C21DE3E4B6082F5F515DE3EAADC3BF8D238DE3ED9FA0FEC5D4BDE3EED984B875125DE3E','2026-12-25 15:37:33.472644');
INSERT INTO "samples" VALUES(8,X'853F38494837D93E3B98BE7C200AD93E2B796A70F817D93E4EF74264402CD93E2C7403397811D93ECCE19E32B423D93EB9F6F2A08E28D93E91F22B0A0C15D93EA927F742D10BD93E5EA9F941D728D93EAC533D0E4738D93E989A91429A18D93E','2026-12-25 15:37:33.472644');
CREATE TABLE schedules (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	project VARCHAR NOT NULL, 
	cron VARCHAR NOT NULL, 
	timezone VARCHAR NOT NULL, 
	enabled BOOLEAN NOT NULL, 
	request JSON NOT NULL, 
	code_at DATETIME NOT NULL, 
	seen_job_id BIGINT NOT NULL, 
	next_firing_at DATETIME NOT NULL, 
	last_fired_at DATETIME, 
	last_job_id INTEGER, 
	watching BOOLEAN NOT NULL, 
	error VARCHAR, 
	outages INTEGER NOT NULL, 
	CONSTRAINT fk_schedules_last_job_id FOREIGN KEY(last_job_id) REFERENCES jobs (id) ON DELETE SET NULL
);
INSERT INTO "schedules" VALUES(1,'nightly','default','0 3 * * *','UTC',0,'{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "commit": null, "against": null, "project": "default", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false}','2026-12-25 15:37:35.606115',0,'2026-12-26 03:00:00.000000','2026-12-25 15:37:35.964015',9,0,NULL,1);
CREATE TABLE series (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	project_id INTEGER NOT NULL, 
	testbed_id INTEGER NOT NULL, 
	operation VARCHAR, 
	kernel VARCHAR NOT NULL, 
	builtin BOOLEAN NOT NULL, 
	params JSON NOT NULL, 
	metric VARCHAR NOT NULL, 
	method VARCHAR NOT NULL, 
	unit VARCHAR NOT NULL, 
	direction VARCHAR, 
	baseline VARCHAR, 
	baseline_key VARCHAR, 
	flops FLOAT, 
	bytes FLOAT, 
	precision VARCHAR, 
	"key" VARCHAR NOT NULL, 
	search_text VARCHAR NOT NULL, 
	sort_key VARCHAR NOT NULL, 
	default_line VARCHAR, 
	deleted BOOLEAN NOT NULL, 
	CONSTRAINT fk_series_project_id FOREIGN KEY(project_id) REFERENCES projects (id) ON DELETE CASCADE, 
	CONSTRAINT fk_series_testbed_id FOREIGN KEY(testbed_id) REFERENCES testbeds (id) ON DELETE RESTRICT
);
INSERT INTO "series" VALUES(1,1,1,'gemv','mine',0,'{"m": 512, "n": 512, "dtype": "f32", "layout": "col", "alpha": 1, "beta": 0}','time','stand-in','s','lower',NULL,NULL,524288.0,1052672.0,'f32','f6d7f2a876c279cab28a5e08de03116c','gemv mine m=512 n=512 dtype=f32 layout=col alpha=1 beta=0 time h100','gemv	alpha=011 beta=010 dtype=f0232 layout=col m=03512 n=03512	h03100	mine','',0);
INSERT INTO "series" VALUES(2,1,2,NULL,'reduce',0,'{}','time','posted','s','lower','cublas','78d3c1b52cefaa50e225145064e7fd9c',NULL,NULL,NULL,'8690c0d2b04dc22bcba2c818016a7fb1',' reduce  time bench','~	reduce		bench','',0);
INSERT INTO "series" VALUES(3,1,2,NULL,'cublas',0,'{}','time','posted','s','lower','cublas','78d3c1b52cefaa50e225145064e7fd9c',NULL,NULL,NULL,'78d3c1b52cefaa50e225145064e7fd9c',' cublas  time bench','~	cublas		bench','',0);
INSERT INTO "series" VALUES(4,1,2,NULL,'new-name',0,'{}','time','posted','s','lower','cublas','78d3c1b52cefaa50e225145064e7fd9c',NULL,NULL,NULL,'82b88ccd580482c35fefab093d377c32',' new-name  time bench','~	new-name		bench','',0);
INSERT INTO "series" VALUES(5,1,2,NULL,'throughput',0,'{}','GB/s','posted','GB/s',NULL,NULL,NULL,NULL,NULL,NULL,'54094f235a06cadfd47c24162e4431f9',' throughput  gb/s bench','~	throughput		bench','',0);
INSERT INTO "series" VALUES(6,2,3,NULL,'softmax',0,'{"n": 1024}','time','csv','s','lower',NULL,NULL,NULL,NULL,NULL,'a1c212a148b3335311160c5bc01ebc98',' softmax n=1024 time archive','~	softmax	n=041024	archive','',0);
INSERT INTO "series" VALUES(7,2,3,NULL,'softmax',0,'{"n": 4096}','time','csv','s','lower',NULL,NULL,NULL,NULL,NULL,'b6ecec029ee162bc9161cc63b0d97682',' softmax n=4096 time archive','~	softmax	n=044096	archive','',0);
INSERT INTO "series" VALUES(8,1,1,'gemv','tuned',0,'{}','time','stand-in','s','lower',NULL,NULL,NULL,NULL,NULL,'0a6f409a1e5f2077243626bf15713663','gemv tuned  time h100','gemv		h03100	tuned','',0);
CREATE TABLE series_keys (
	"key" VARCHAR NOT NULL, 
	series_id INTEGER NOT NULL, 
	CONSTRAINT pk_series_keys PRIMARY KEY ("key"), 
	CONSTRAINT fk_series_keys_series_id FOREIGN KEY(series_id) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "series_keys" VALUES('f6d7f2a876c279cab28a5e08de03116c',1);
INSERT INTO "series_keys" VALUES('8690c0d2b04dc22bcba2c818016a7fb1',2);
INSERT INTO "series_keys" VALUES('78d3c1b52cefaa50e225145064e7fd9c',3);
INSERT INTO "series_keys" VALUES('ddb9b59792d137324ebc6e7a04a597fd',4);
INSERT INTO "series_keys" VALUES('54094f235a06cadfd47c24162e4431f9',5);
INSERT INTO "series_keys" VALUES('a1c212a148b3335311160c5bc01ebc98',6);
INSERT INTO "series_keys" VALUES('b6ecec029ee162bc9161cc63b0d97682',7);
INSERT INTO "series_keys" VALUES('82b88ccd580482c35fefab093d377c32',4);
INSERT INTO "series_keys" VALUES('0a6f409a1e5f2077243626bf15713663',8);
CREATE TABLE silences (
	device_key VARCHAR NOT NULL, 
	subject VARCHAR NOT NULL, 
	CONSTRAINT pk_silences PRIMARY KEY (device_key)
);
INSERT INTO "silences" VALUES('orin','worker 239fe5e3a0de4aaaa4e1b98ecc729889 2026-12-25T15:37:36.727755+00:00');
CREATE TABLE source_uses (
	hash VARCHAR NOT NULL, 
	project_id INTEGER NOT NULL, 
	CONSTRAINT pk_source_uses PRIMARY KEY (hash, project_id), 
	CONSTRAINT fk_source_uses_hash FOREIGN KEY(hash) REFERENCES sources (hash), 
	CONSTRAINT fk_source_uses_project_id FOREIGN KEY(project_id) REFERENCES projects (id) ON DELETE CASCADE
);
INSERT INTO "source_uses" VALUES('0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440',1);
INSERT INTO "source_uses" VALUES('b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4',1);
INSERT INTO "source_uses" VALUES('f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871',1);
INSERT INTO "source_uses" VALUES('a8725b3fb3b49b2246053ababd1644920934858ccb3782b0eb80c0e7ba27dc8f',3);
INSERT INTO "source_uses" VALUES('b0652d3c7932be8dc3152e2c0e6db03f2daf9bf9727938d661223ea33a62b852',3);
INSERT INTO "source_uses" VALUES('ba6e6b53cc064d62e9c5ecdaee79288b18f014173a28fc68b0de9c7f4a2a889a',3);
INSERT INTO "source_uses" VALUES('fd1c9c355d5bd22a12373b45211f2bcc623965ab6f2746efe2d1af0ace24fbaf',3);
CREATE TABLE sources (
	hash VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	CONSTRAINT pk_sources PRIMARY KEY (hash)
);
INSERT INTO "sources" VALUES('0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440','// cost
1.0
');
INSERT INTO "sources" VALUES('b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4','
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
INSERT INTO "sources" VALUES('f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871','// cost
1.2
');
INSERT INTO "sources" VALUES('a8725b3fb3b49b2246053ababd1644920934858ccb3782b0eb80c0e7ba27dc8f','// Signatures for the manifest to name. Nothing here is run.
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
INSERT INTO "sources" VALUES('b0652d3c7932be8dc3152e2c0e6db03f2daf9bf9727938d661223ea33a62b852','# Every key that a manifest may have. It is planned, and never compiled.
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
INSERT INTO "sources" VALUES('ba6e6b53cc064d62e9c5ecdaee79288b18f014173a28fc68b0de9c7f4a2a889a','def indexing(table, index, gain):
    return gain * table[index]
');
INSERT INTO "sources" VALUES('fd1c9c355d5bd22a12373b45211f2bcc623965ab6f2746efe2d1af0ace24fbaf','#define TILE 64
');
CREATE TABLE tasks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	job_id INTEGER NOT NULL, 
	status VARCHAR NOT NULL, 
	rank INTEGER NOT NULL, 
	route VARCHAR NOT NULL, 
	queue_s FLOAT, 
	deadline DATETIME, 
	attempts INTEGER NOT NULL, 
	lease VARCHAR, 
	token_hash VARCHAR, 
	worker_id VARCHAR, 
	device_key VARCHAR, 
	testbed VARCHAR, 
	leased_until DATETIME, 
	progress JSON NOT NULL, 
	notes VARCHAR NOT NULL, 
	log VARCHAR NOT NULL, 
	error VARCHAR, 
	run_id INTEGER, 
	started_at DATETIME, 
	finished_at DATETIME, 
	CONSTRAINT fk_tasks_job_id FOREIGN KEY(job_id) REFERENCES jobs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_tasks_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE SET NULL
);
INSERT INTO "tasks" VALUES(1,1,'succeeded',1,'{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}',NULL,NULL,1,'f59c420369bb457bb2c883955db63b24','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','a799dc696d9a47d7ae7cbdb95c9b8e37','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','Done.',NULL,1,'2026-12-25 15:37:32.833998','2026-12-25 15:37:32.887358');
INSERT INTO "tasks" VALUES(2,2,'succeeded',1,'{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}',NULL,NULL,1,'9914b00bd67e400a8e075674e57b1531','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','a799dc696d9a47d7ae7cbdb95c9b8e37','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','Done.',NULL,2,'2026-12-25 15:37:32.922520','2026-12-25 15:37:32.937748');
INSERT INTO "tasks" VALUES(3,3,'succeeded',1,'{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}',NULL,NULL,1,'ad1bd1dad1674b1a999d2fa9bf9034d3','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','a799dc696d9a47d7ae7cbdb95c9b8e37','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','Done.',NULL,3,'2026-12-25 15:37:32.972366','2026-12-25 15:37:32.985402');
INSERT INTO "tasks" VALUES(4,4,'succeeded',1,'{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}',NULL,NULL,1,'07187e8386d248938aedcf34bfcfa5c7','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','a799dc696d9a47d7ae7cbdb95c9b8e37','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','Done.',NULL,4,'2026-12-25 15:37:33.017949','2026-12-25 15:37:33.038124');
INSERT INTO "tasks" VALUES(5,5,'succeeded',1,'{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}',NULL,NULL,1,'f801bc2fac0d4f38a4ecc19b0a3193ce','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','a799dc696d9a47d7ae7cbdb95c9b8e37','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','Done.',NULL,5,'2026-12-25 15:37:33.075202','2026-12-25 15:37:33.093979');
INSERT INTO "tasks" VALUES(6,6,'succeeded',1,'{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}',NULL,NULL,1,'cf332fc11308416fbe3bb3632cf45d81','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','a799dc696d9a47d7ae7cbdb95c9b8e37','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','Done.',NULL,6,'2026-12-25 15:37:33.150099','2026-12-25 15:37:33.166922');
INSERT INTO "tasks" VALUES(7,7,'succeeded',0,'{"project":"default","backends":["cuda"],"host_code":false,"selectors":["h100"],"testbed":null,"follows_gpu":false}',NULL,NULL,1,'ac4cd4d020e04fc4850e2c5edb159e42','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','a799dc696d9a47d7ae7cbdb95c9b8e37','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','Done.',NULL,7,'2026-12-25 15:37:33.458105','2026-12-25 15:37:33.474087');
INSERT INTO "tasks" VALUES(8,8,'failed',1,'{"project":"default","backends":["cpu","cuda"],"host_code":false,"selectors":[],"testbed":"h100","follows_gpu":true}',3600.0,'2026-12-25 16:37:35.690645',1,'21dde9290cea47c7a8bd8e6393c10e09','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','804d4af7fdd741ceb881705e8ba3af93','GPU-h100','h100',NULL,'{}','','','the disk is full',NULL,'2026-12-25 15:37:35.741803','2026-12-25 15:37:35.765683');
INSERT INTO "tasks" VALUES(9,9,'succeeded',1,'{"project":"default","backends":["cpu","cuda"],"host_code":false,"selectors":[],"testbed":"h100","follows_gpu":true}',3600.0,'2026-12-25 16:37:35.963267',1,'3329174c3ba74653b6fb22e2a9ed5963','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','804d4af7fdd741ceb881705e8ba3af93','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','',NULL,15,'2026-12-25 15:37:36.072721','2026-12-25 15:37:36.110161');
INSERT INTO "tasks" VALUES(10,10,'queued',2,'{"project":"every-key","backends":["cuda"],"host_code":true,"selectors":[],"testbed":null,"follows_gpu":true}',NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,'{}','','',NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES(11,11,'queued',1,'{"project":"default","backends":["cpu","cuda"],"host_code":false,"selectors":["h100"],"testbed":null,"follows_gpu":true}',NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,'{}','','',NULL,NULL,NULL,NULL);
CREATE TABLE testbeds (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	backend VARCHAR, 
	model VARCHAR, 
	device_uuid VARCHAR, 
	ceilings JSON, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT uq_testbeds_name UNIQUE (name)
);
INSERT INTO "testbeds" VALUES(1,'h100','cuda','H100','GPU-h100','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','2026-12-25 15:37:32.746966');
INSERT INTO "testbeds" VALUES(2,'bench',NULL,NULL,NULL,NULL,'2026-12-25 15:37:33.775097');
INSERT INTO "testbeds" VALUES(3,'archive',NULL,NULL,NULL,NULL,'2026-12-25 15:37:35.435043');
INSERT INTO "testbeds" VALUES(4,'orin-15w','cuda','Orin','orin',NULL,'2026-12-25 15:37:36.673565');
INSERT INTO "testbeds" VALUES(5,'orin-maxn','cuda','Orin','orin',NULL,'2026-12-25 15:37:36.718717');
CREATE TABLE tokens (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	secret_hash VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	project VARCHAR, 
	compare_only BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	last_used_at DATETIME, 
	revoked_at DATETIME, 
	CONSTRAINT uq_tokens_secret_hash UNIQUE (secret_hash)
);
INSERT INTO "tokens" VALUES(1,'ci','da96223d1a92b2ee52e4a9772c3fb0f722768efa0b9b830580a4311caea4b95c','submit',NULL,0,'2026-12-25 15:37:32.422470','2026-12-25 15:37:32.448008',NULL);
CREATE TABLE triage (
	id INTEGER NOT NULL, 
	regression_id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	state VARCHAR NOT NULL, 
	note VARCHAR NOT NULL, 
	author VARCHAR, 
	CONSTRAINT pk_triage PRIMARY KEY (id), 
	CONSTRAINT fk_triage_regression_id FOREIGN KEY(regression_id) REFERENCES regressions (id) ON DELETE CASCADE
);
INSERT INTO "triage" VALUES(1,1,'2026-12-25 15:37:33.709932','acknowledged','Looking into it.','admin');
INSERT INTO "triage" VALUES(2,2,'2026-12-25 15:37:35.029616','fixed','Closed itself: the kernel works again at 77de68daec.',NULL);
CREATE TABLE workers (
	id VARCHAR NOT NULL, 
	token_hash VARCHAR NOT NULL, 
	project VARCHAR, 
	testbed_id INTEGER NOT NULL, 
	testbed VARCHAR NOT NULL, 
	other_modes JSON NOT NULL, 
	backend VARCHAR NOT NULL, 
	device_key VARCHAR NOT NULL, 
	device JSON NOT NULL, 
	host VARCHAR NOT NULL, 
	version VARCHAR NOT NULL, 
	labels JSON NOT NULL, 
	allow_host_code BOOLEAN NOT NULL, 
	environment JSON NOT NULL, 
	problem VARCHAR, 
	paused BOOLEAN NOT NULL, 
	last_seen_at DATETIME NOT NULL, 
	online_until DATETIME NOT NULL, 
	left_at DATETIME, 
	CONSTRAINT pk_workers PRIMARY KEY (id), 
	CONSTRAINT fk_workers_testbed_id FOREIGN KEY(testbed_id) REFERENCES testbeds (id) ON DELETE CASCADE
);
INSERT INTO "workers" VALUES('804d4af7fdd741ceb881705e8ba3af93','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1',NULL,1,'h100','[]','cuda','GPU-h100','{"backend": "cuda", "model": "H100", "uuid": "GPU-h100", "index": null, "sm": 90, "memory_bytes": null, "power_mode": null, "integrated": false}','box','0','{"backend": "cuda", "arch": "sm_90", "model": "H100", "host": "box"}',0,'{}',NULL,0,'2026-12-25 15:37:35.661059','2026-12-25 15:38:35.661064','2026-12-25 15:37:36.172825');
INSERT INTO "workers" VALUES('239fe5e3a0de4aaaa4e1b98ecc729889','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1',NULL,5,'orin-maxn','["orin-15w"]','cuda','orin','{"backend": "cuda", "model": "Orin", "uuid": "orin", "index": null, "sm": 87, "memory_bytes": null, "power_mode": "MAXN", "integrated": false}','box','0','{"backend": "cuda", "arch": "sm_87", "model": "Orin", "host": "box", "power_mode": "MAXN"}',0,'{}',NULL,0,'2026-12-25 15:37:36.727755','2026-12-25 15:37:37.127759','2026-12-25 15:37:37.744680');
CREATE INDEX ix_idempotency_keys_created_at ON idempotency_keys (created_at);
CREATE INDEX ix_jobs_project ON jobs (project);
CREATE INDEX ix_jobs_status_id ON jobs (status, id);
CREATE INDEX ix_commits_project_id_parent ON commits (project_id, parent);
CREATE INDEX ix_deliveries_channel_id ON deliveries (channel_id);
CREATE INDEX ix_deliveries_state_next_attempt_at ON deliveries (state, next_attempt_at);
CREATE INDEX ix_regressions_project_id ON regressions (project_id);
CREATE INDEX ix_regressions_stale ON regressions (stale);
CREATE INDEX ix_regressions_state ON regressions (state);
CREATE INDEX ix_runs_fingerprint ON runs (fingerprint);
CREATE INDEX ix_runs_job_id ON runs (job_id);
CREATE INDEX ix_runs_project_id_line_position ON runs (project_id, line, position);
CREATE INDEX ix_runs_project_id_sha ON runs (project_id, sha);
CREATE INDEX ix_runs_testbed_id ON runs (testbed_id);
CREATE INDEX ix_schedules_last_job_id ON schedules (last_job_id);
CREATE INDEX ix_series_deleted ON series (deleted);
CREATE INDEX ix_series_key ON series ("key");
CREATE INDEX ix_series_operation ON series (operation);
CREATE INDEX ix_series_project_id ON series (project_id);
CREATE INDEX ix_series_sort_key_id ON series (sort_key, id);
CREATE INDEX ix_series_testbed_id ON series (testbed_id);
CREATE INDEX ix_workers_device_key ON workers (device_key);
CREATE INDEX ix_workers_testbed_id ON workers (testbed_id);
CREATE INDEX ix_results_history ON results (series_id, line, position, started_us, id);
CREATE INDEX ix_results_run_id ON results (run_id);
CREATE INDEX ix_series_keys_series_id ON series_keys (series_id);
CREATE INDEX ix_tasks_job_id ON tasks (job_id);
CREATE INDEX ix_tasks_lease ON tasks (lease);
CREATE INDEX ix_tasks_run_id ON tasks (run_id);
CREATE INDEX ix_tasks_status_rank_id ON tasks (status, rank, id);
CREATE INDEX ix_triage_regression_id ON triage (regression_id);
CREATE INDEX ix_changes_after_result_id ON changes (after_result_id);
CREATE INDEX ix_changes_before_result_id ON changes (before_result_id);
CREATE INDEX ix_changes_end_position ON changes (end_position);
CREATE INDEX ix_changes_recovery_result_id ON changes (recovery_result_id);
CREATE INDEX ix_changes_regression_id ON changes (regression_id);
CREATE INDEX ix_changes_series_id ON changes (series_id);
CREATE INDEX ix_confirmations_base_result_id ON confirmations (base_result_id);
CREATE INDEX ix_confirmations_created_at ON confirmations (created_at);
CREATE INDEX ix_confirmations_outcome ON confirmations (outcome);
CREATE INDEX ix_confirmations_series_id ON confirmations (series_id);
CREATE INDEX ix_confirmations_testbed_id ON confirmations (testbed_id);
CREATE INDEX ix_notes_result_id ON notes (result_id);
CREATE INDEX ix_notes_series_id ON notes (series_id);
CREATE INDEX ix_samples_stored_at ON samples (stored_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tokens',1);
INSERT INTO "sqlite_sequence" VALUES('channels',1);
INSERT INTO "sqlite_sequence" VALUES('deliveries',9);
INSERT INTO "sqlite_sequence" VALUES('testbeds',5);
INSERT INTO "sqlite_sequence" VALUES('projects',3);
INSERT INTO "sqlite_sequence" VALUES('jobs',11);
INSERT INTO "sqlite_sequence" VALUES('tasks',11);
INSERT INTO "sqlite_sequence" VALUES('runs',16);
INSERT INTO "sqlite_sequence" VALUES('series',8);
INSERT INTO "sqlite_sequence" VALUES('results',26);
INSERT INTO "sqlite_sequence" VALUES('marks',16);
INSERT INTO "sqlite_sequence" VALUES('changes',2);
INSERT INTO "sqlite_sequence" VALUES('regressions',2);
INSERT INTO "sqlite_sequence" VALUES('notes',1);
INSERT INTO "sqlite_sequence" VALUES('rules',1);
INSERT INTO "sqlite_sequence" VALUES('schedules',1);
INSERT INTO "sqlite_sequence" VALUES('mode_changes',1);
COMMIT;
