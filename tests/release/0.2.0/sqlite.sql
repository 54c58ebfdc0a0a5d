BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0012');
CREATE TABLE beliefs (
	series_id INTEGER NOT NULL, 
	known FLOAT, 
	since JSON, 
	judged_run_id BIGINT NOT NULL, 
	card_factors JSON NOT NULL, 
	measured_at DATETIME, 
	overdue_at DATETIME, 
	silence_announced BOOLEAN NOT NULL, 
	CONSTRAINT pk_beliefs PRIMARY KEY (series_id), 
	CONSTRAINT fk_beliefs_series_id FOREIGN KEY(series_id) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "beliefs" VALUES(1,7.20238128714046119778e-06,'[1740823500000000, 1798703186207087, 6]',6,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(2,0.002,'[1740823200000000, 1798703187176326, 8]',11,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(3,0.001,'[1740823200000000, 1798703187176326, 8]',11,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(4,0.005,'[1740823260000000, 1798703187410669, 9]',11,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(5,3.5,'[1798703188670563, 1798703188670563, 13]',13,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(6,4.15e-05,'[1740823200000000, 1740823200000000, 14]',14,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(7,0.00016,'[1740823200000000, 1740823200000000, 14]',14,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(8,0.001,'[1798703189266360, 1798703189266360, 15]',15,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(9,1.2,'[1798703189000004, 1798703191082364, 19]',23,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(10,5.15548,'[1798703195296790, 1798703195296790, 24]',24,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(11,6.18300000000002910379e+02,'[1798703195296790, 1798703195296790, 24]',24,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(12,1819082752.0,'[1798703195296790, 1798703195296790, 24]',24,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(13,0.00416482,'[1798703195296790, 1798703195296790, 24]',24,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(14,4.12471e-06,'[1798703195296790, 1798703195296790, 24]',24,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(16,1.0,'[1798703195337867, 1798703195337867, 25]',26,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(17,2.0,'[1740823200000000, 1740823200000000, 27]',27,'{}',NULL,NULL,0);
INSERT INTO "beliefs" VALUES(18,NULL,NULL,0,'{}',NULL,NULL,0);
CREATE TABLE bisections (
	regression_id INTEGER NOT NULL, 
	repository_id INTEGER, 
	state VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	change_id BIGINT NOT NULL, 
	quest JSON, 
	steps JSON NOT NULL, 
	suspects JSON NOT NULL, 
	job_ids JSON NOT NULL, 
	summary VARCHAR, 
	CONSTRAINT pk_bisections PRIMARY KEY (regression_id), 
	CONSTRAINT fk_bisections_regression_id FOREIGN KEY(regression_id) REFERENCES regressions (id) ON DELETE CASCADE, 
	CONSTRAINT fk_bisections_repository_id FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE SET NULL
);
INSERT INTO "bisections" VALUES(3,1,'found',3,3,'{"good": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "bad": "52693f9efbc0cdae06195bc007857f5c96b58f9d", "testbed": "builder", "symptom": {"testbed": "builder", "operation": "solve", "kernel": "k", "params": {}, "metric": "time", "unit": "s", "direction": "lower", "is_baseline": false, "base": {"status": "unchecked", "value": 1.0, "runs": 1, "message": null, "fault": null, "result_id": 28, "series_id": 9, "taken_from": null}, "head": {"status": "unchecked", "value": 1.2, "runs": 1, "message": null, "fault": null, "result_id": 29, "series_id": 9, "taken_from": null}, "verdict": "slower", "change": 0.19999999999999996, "margin": 0.05, "noise_source": "assumed", "note": null, "fails": true, "allowed": false}}','[{"sha": "311886beefdeeef66218631c7db94d874cad0e38", "subject": "Change 1", "job_id": 15, "verdict": "bad", "change": 0.19999999999999996}]','["311886beefdeeef66218631c7db94d874cad0e38"]','[]','Bisected: 311886beef is the first bad commit.');
CREATE TABLE browser_sessions (
	cookie_hash VARCHAR NOT NULL, 
	token_hash VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_browser_sessions PRIMARY KEY (cookie_hash)
);
INSERT INTO "browser_sessions" VALUES('a217b5644305182818bd2110714a8e509277d5bb22adfc5497860d4e83b9ef57','da96223d1a92b2ee52e4a9772c3fb0f722768efa0b9b830580a4311caea4b95c','2027-01-30 07:46:25.486901');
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
	alert_due BOOLEAN NOT NULL, gradual BOOLEAN DEFAULT 0 NOT NULL, muted BOOLEAN DEFAULT 0 NOT NULL, told_size FLOAT, 
	CONSTRAINT fk_changes_after_result_id FOREIGN KEY(after_result_id) REFERENCES results (id) ON DELETE CASCADE, 
	CONSTRAINT fk_changes_before_result_id FOREIGN KEY(before_result_id) REFERENCES results (id) ON DELETE CASCADE, 
	CONSTRAINT fk_changes_recovery_result_id FOREIGN KEY(recovery_result_id) REFERENCES results (id) ON DELETE SET NULL, 
	CONSTRAINT fk_changes_regression_id FOREIGN KEY(regression_id) REFERENCES regressions (id) ON DELETE SET NULL, 
	CONSTRAINT fk_changes_series_id FOREIGN KEY(series_id) REFERENCES series (id) ON DELETE SET NULL
);
INSERT INTO "changes" VALUES(1,1,1,5,6,'level','standing',1,'code',1,5.9959217133115293402e-06,7.20238128714046119778e-06,9.55326601803177543649e-04,2.01213363268315237331e-01,NULL,'[1, [1740823440000000, 1798703186126758, 5], [1740823500000000, 1798703186207087, 6], "1b6453892473a467d07372d45eb05abc2031647a", "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", false]',1740823500000000,0,0,0,2.01213363268315237331e-01);
INSERT INTO "changes" VALUES(2,2,2,12,15,'failure','recovered',1,'environment',0,0.002001,NULL,0.0,1.0e+300,18,'[2, [1740823260000000, 1798703187410669, 9], [1740823320000000, 1798703187648194, 10], "356a192b7913b04c54574d18c28d46e6395428ab", "da4b9237bacccdf19c0760cab7aec4a8359010b0", true]',1740823320000000,0,0,0,1.0e+300);
INSERT INTO "changes" VALUES(3,9,3,28,34,'level','standing',1,'code',1,1.0,1.2,0.0,1.99999999999999955591e-01,NULL,'[4, [1798703189000002, 1798703190993142, 18], [1798703189000003, 1798703192777744, 22], "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "311886beefdeeef66218631c7db94d874cad0e38", false]',1798703189000003,0,0,0,1.99999999999999955591e-01);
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
, digest BOOLEAN DEFAULT 0 NOT NULL);
INSERT INTO "channels" VALUES(1,'hook','http://127.0.0.1:40501/hook','the-secret-of-the-frozen-channel','http://127.0.0.1','[]','[]',0.0,1,NULL,'2026-12-31 07:46:25.497478',0);
CREATE TABLE chosen_commits (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	repository_id INTEGER NOT NULL, 
	sha VARCHAR NOT NULL, 
	subject VARCHAR, 
	state VARCHAR NOT NULL, 
	job_id INTEGER, 
	error VARCHAR, 
	attempts INTEGER NOT NULL, 
	retry_at DATETIME, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_chosen_commits_job_id FOREIGN KEY(job_id) REFERENCES jobs (id) ON DELETE SET NULL, 
	CONSTRAINT fk_chosen_commits_repository_id FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE, 
	CONSTRAINT uq_chosen_commits_repository_id_sha UNIQUE (repository_id, sha)
);
INSERT INTO "chosen_commits" VALUES(1,1,'da7809f902e0a289e63f89aad89c7bde637634a1','Change 1','measured',10,NULL,1,NULL,'2026-12-31 07:46:29.833041');
INSERT INTO "chosen_commits" VALUES(2,1,'a0b3e97073ff3c173cea9a5007a083c6278842ee','Change 2','measured',11,NULL,1,NULL,'2026-12-31 07:46:29.840890');
INSERT INTO "chosen_commits" VALUES(3,1,'c05852f93507f36ffe7b37e8cc5c65c58e8032be','Change 3','measured',12,NULL,1,NULL,'2026-12-31 07:46:29.843844');
INSERT INTO "chosen_commits" VALUES(4,1,'52693f9efbc0cdae06195bc007857f5c96b58f9d','Change 2','measured',13,NULL,1,NULL,'2026-12-31 07:46:30.753478');
INSERT INTO "chosen_commits" VALUES(5,1,'311886beefdeeef66218631c7db94d874cad0e38','Change 1','measured',17,NULL,1,NULL,'2026-12-31 07:46:34.920267');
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
INSERT INTO "commits" VALUES(3,'da7809f902e0a289e63f89aad89c7bde637634a1',NULL,'2026-12-31 07:46:29.000000',1798703189000000);
INSERT INTO "commits" VALUES(3,'a0b3e97073ff3c173cea9a5007a083c6278842ee','da7809f902e0a289e63f89aad89c7bde637634a1','2026-12-31 07:46:29.000000',1798703189000001);
INSERT INTO "commits" VALUES(3,'c05852f93507f36ffe7b37e8cc5c65c58e8032be','a0b3e97073ff3c173cea9a5007a083c6278842ee','2026-12-31 07:46:29.000000',1798703189000002);
INSERT INTO "commits" VALUES(3,'311886beefdeeef66218631c7db94d874cad0e38','c05852f93507f36ffe7b37e8cc5c65c58e8032be','2026-12-31 07:46:29.000000',1798703189000005);
INSERT INTO "commits" VALUES(3,'52693f9efbc0cdae06195bc007857f5c96b58f9d','311886beefdeeef66218631c7db94d874cad0e38','2026-12-31 07:46:29.000000',1798703189000004);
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
INSERT INTO "confirmations" VALUES(6,5,1,1,5.9959217133115293402e-06,7.19948073583594735447e-06,2.99547272578774186405e-03,0.015,'code',7,5.9950134047083737717e-06,7.20129021470837900808e-06,NULL,'2026-12-31 07:46:26.486841');
INSERT INTO "confirmations" VALUES(29,28,9,4,1.0,1.2,3.53553390593273767286e-03,0.015,'code',14,1.0,1.2,NULL,'2026-12-31 07:46:31.325228');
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
INSERT INTO "deliveries" VALUES(1,1,'msg_88fc9723ce314ab988fb5552f7a31ed4','test 64ccf94f49604119ad8c5e89566b8a25','channel.test 0','channel.test','A test from Kernelwatch','Alerts for this channel will arrive here.','/','{}','failed',1,'2026-12-31 07:46:27.576335','2026-12-31 07:46:25.524664','2026-12-31 07:46:25.576335','HTTP 410 Gone','2026-12-31 07:46:25.524670');
INSERT INTO "deliveries" VALUES(2,1,'msg_702d03a52905438694d9da81f73030d2','test eccb850786854b55887c618b09561be8','channel.test 0','channel.test','A test from Kernelwatch','Alerts for this channel will arrive here.','/','{}','delivered',1,'2026-12-31 07:46:55.587101','2026-12-31 07:46:25.587105','2026-12-31 07:46:25.621642',NULL,'2026-12-31 07:46:25.587113');
INSERT INTO "deliveries" VALUES(3,1,'msg_2daaa43abdc44e33adb756c2dca9bd46','regression 1','regression.opened 0','regression.opened','gemv/mine is 20.1% slower on h100','gemv/mine m=512 n=512 dtype=f32 layout=col alpha=1 beta=0: 6.00 µs to 7.20 µs (+20.1%)
Commits: 1b64538924..ac3478d69a (Commit 5)
Cause: code. Measured again side by side, only the new source is slow.
Also moved: registers 32 to 64','/regressions/1','{"regression": {"id": 1, "project": "default", "state": "open", "cause": "code", "title": "gemv/mine is 20.1% slower on h100", "range": {"good": {"run_id": 5, "started_at": "2026-12-31T07:46:26.126758Z", "sha": "1b6453892473a467d07372d45eb05abc2031647a", "subject": "Commit 4", "parent": null, "url": null}, "bad": {"run_id": 6, "started_at": "2026-12-31T07:46:26.207087Z", "sha": "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", "subject": "Commit 5", "parent": null, "url": null}}, "opened_at": "2026-12-31T07:46:26.709029Z", "closed_at": null, "change_count": 1, "changes": [{"id": 1, "series": {"id": 1, "operation": "gemv", "kernel": "mine", "params": {"m": 512, "n": 512, "dtype": "f32", "layout": "col", "alpha": 1, "beta": 0}, "testbed": "h100", "metric": "time", "unit": "s", "direction": "lower"}, "regression_id": 1, "kind": "level", "state": "standing", "worse": true, "cause": "code", "confirmed": true, "before": 5.995921713311529e-06, "after": 7.202381287140461e-06, "effect": 0.20121336326831524, "present": null, "noise": 0.0009553266018031775, "before_result_id": 5, "after_result_id": 6, "failure": null, "gradual": false, "muted": false}], "families": [{"name": "gemv", "kind": "level", "testbeds": ["h100"], "change_count": 1, "least_effect": 0.20121336326831524, "greatest_effect": 0.20121336326831524}]}, "explanation": {"summary": "Measured again side by side, only the new source is slow.", "moved": [{"name": "registers", "before": 32, "after": 64}], "machine_code": [], "kernels": [], "environment": [], "failure_message": null, "confirmation": {"result_id": 6, "outcome": "code", "job_id": 7, "base_s": 5.995013404708374e-06, "head_s": 7.201290214708379e-06, "reason": null}}}','delivered',1,'2026-12-31 07:46:56.837078','2027-01-02 07:46:26.800219','2026-12-31 07:46:26.885370',NULL,'2026-12-31 07:46:26.800219');
INSERT INTO "deliveries" VALUES(4,1,'msg_d6d049bd60054d7eb581dc950db7f600','regression 2','regression.opened 0','regression.opened','reduce fails on bench','reduce: fails
Commits: 356a192b79..da4b9237ba (Commit 2)
Cause: environment. The environment changed at the same run. Changed: cuda 13.0 to 13.1.','/regressions/2','{"regression": {"id": 2, "project": "default", "state": "open", "cause": "environment", "title": "reduce fails on bench", "range": {"good": {"run_id": 9, "started_at": "2026-12-31T07:46:27.410669Z", "sha": "356a192b7913b04c54574d18c28d46e6395428ab", "subject": "Commit 1", "parent": null, "url": null}, "bad": {"run_id": 10, "started_at": "2026-12-31T07:46:27.648194Z", "sha": "da4b9237bacccdf19c0760cab7aec4a8359010b0", "subject": "Commit 2", "parent": null, "url": null}}, "opened_at": "2026-12-31T07:46:27.848003Z", "closed_at": null, "change_count": 1, "changes": [{"id": 2, "series": {"id": 2, "operation": null, "kernel": "reduce", "params": {}, "testbed": "bench", "metric": "time", "unit": "s", "direction": "lower"}, "regression_id": 2, "kind": "failure", "state": "standing", "worse": true, "cause": "environment", "confirmed": false, "before": 0.002001, "after": null, "effect": null, "present": null, "noise": 0.0, "before_result_id": 12, "after_result_id": 15, "failure": "fails", "gradual": false, "muted": false}], "families": [{"name": "reduce", "kind": "failure", "testbeds": ["bench"], "change_count": 1, "least_effect": null, "greatest_effect": null}]}, "explanation": {"summary": "The environment changed at the same run. Changed: cuda 13.0 to 13.1.", "moved": [], "machine_code": [], "kernels": [], "environment": [{"name": "cuda", "before": "13.0", "after": "13.1"}], "failure_message": null, "confirmation": null}}','delivered',1,'2026-12-31 07:46:57.915213','2027-01-02 07:46:27.895413','2026-12-31 07:46:27.961486',NULL,'2026-12-31 07:46:27.895413');
INSERT INTO "deliveries" VALUES(5,1,'msg_d76eb9f975224c6582cb8f594eca443e','regression 2','regression.closed 0','regression.closed','Closed as fixed: reduce fails on bench','Closed itself: the kernel works again at 77de68daec.','/regressions/2','{"regression": {"id": 2, "project": "default", "state": "fixed", "cause": "environment", "title": "reduce fails on bench", "range": {"good": {"run_id": 9, "started_at": "2026-12-31T07:46:27.410669Z", "sha": "356a192b7913b04c54574d18c28d46e6395428ab", "subject": "Commit 1", "parent": null, "url": null}, "bad": {"run_id": 10, "started_at": "2026-12-31T07:46:27.648194Z", "sha": "da4b9237bacccdf19c0760cab7aec4a8359010b0", "subject": "Commit 2", "parent": null, "url": null}}, "opened_at": "2026-12-31T07:46:27.848003Z", "closed_at": "2026-12-31T07:46:28.361158Z", "change_count": 1, "changes": [{"id": 2, "series": {"id": 2, "operation": null, "kernel": "reduce", "params": {}, "testbed": "bench", "metric": "time", "unit": "s", "direction": "lower"}, "regression_id": 2, "kind": "failure", "state": "recovered", "worse": true, "cause": "environment", "confirmed": false, "before": 0.002001, "after": null, "effect": null, "present": null, "noise": 0.0, "before_result_id": 12, "after_result_id": 15, "failure": "fails", "gradual": false, "muted": false}], "families": [{"name": "reduce", "kind": "failure", "testbeds": ["bench"], "change_count": 1, "least_effect": null, "greatest_effect": null}]}, "explanation": {"summary": "The environment changed at the same run. Changed: cuda 13.0 to 13.1.", "moved": [], "machine_code": [], "kernels": [], "environment": [{"name": "cuda", "before": "13.0", "after": "13.1"}], "failure_message": null, "confirmation": null}}','delivered',1,'2026-12-31 07:46:58.414316','2027-01-02 07:46:28.389517','2026-12-31 07:46:28.469175',NULL,'2026-12-31 07:46:28.389517');
INSERT INTO "deliveries" VALUES(6,1,'msg_860c6cb8957346e19ec502b399187546','schedule 1 1','schedule.failed 0','schedule.failed','The schedule nightly failed','the disk is full','/jobs/8','{"schedule": {"cron": "0 3 * * *", "id": 1, "name": "nightly", "project": "default"}, "job_id": 8}','delivered',1,'2026-12-31 07:46:59.104982','2027-01-02 07:46:29.092929','2026-12-31 07:46:29.194568',NULL,'2026-12-31 07:46:29.092929');
INSERT INTO "deliveries" VALUES(7,1,'msg_8180764e050248cf80d3ff5b9f8b2a44','schedule 1 1','schedule.recovered 0','schedule.recovered','The schedule nightly works again','Its latest job ran to the end.','/jobs/9','{"schedule": {"cron": "0 3 * * *", "id": 1, "name": "nightly", "project": "default"}, "job_id": 9}','delivered',1,'2026-12-31 07:46:59.348833','2027-01-02 07:46:29.340173','2026-12-31 07:46:29.411125',NULL,'2026-12-31 07:46:29.340173');
INSERT INTO "deliveries" VALUES(8,1,'msg_be8cb5f31b454f0ebd7613517ddf7df2','regression 3','regression.opened 0','regression.opened','solve/k is 20.0% slower on builder','solve/k: 1.00 s to 1.20 s (+20.0%)
Commits: c05852f935..311886beef (Change 1)
Cause: code. Measured again side by side, only the new source is slow.','/regressions/3','{"regression": {"id": 3, "project": "solver", "state": "open", "cause": "code", "title": "solve/k is 20.0% slower on builder", "range": {"good": {"run_id": 18, "started_at": "2026-12-31T07:46:30.993142Z", "sha": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "subject": "Change 3", "parent": "a0b3e97073ff3c173cea9a5007a083c6278842ee", "url": null}, "bad": {"run_id": 22, "started_at": "2026-12-31T07:46:32.777744Z", "sha": "311886beefdeeef66218631c7db94d874cad0e38", "subject": "Change 1", "parent": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "url": null}}, "opened_at": "2026-12-31T07:46:31.479841Z", "closed_at": null, "change_count": 1, "changes": [{"id": 3, "series": {"id": 9, "operation": "solve", "kernel": "k", "params": {}, "testbed": "builder", "metric": "time", "unit": "s", "direction": "lower"}, "regression_id": 3, "kind": "level", "state": "standing", "worse": true, "cause": "code", "confirmed": true, "before": 1.0, "after": 1.2, "effect": 0.19999999999999996, "present": null, "noise": 0.0, "before_result_id": 28, "after_result_id": 34, "failure": null, "gradual": false, "muted": false}], "families": [{"name": "solve", "kind": "level", "testbeds": ["builder"], "change_count": 1, "least_effect": 0.19999999999999996, "greatest_effect": 0.19999999999999996}]}, "explanation": {"summary": "Measured again side by side, only the new source is slow.", "moved": [], "machine_code": [], "kernels": [], "environment": [], "failure_message": null, "confirmation": null}}','delivered',1,'2026-12-31 07:47:03.952501','2027-01-02 07:46:33.930382','2026-12-31 07:46:34.017829',NULL,'2026-12-31 07:46:33.930382');
INSERT INTO "deliveries" VALUES(9,1,'msg_e574d875a9474299aa3ff686ee79d2fb','repository 1','repository.rewritten 1','repository.rewritten','/srv/git/solver.git was force-pushed','main moved from 52693f9efb to 311886beef, which does not follow from it. What was measured stays in the history. The branch is measured as it is now, and comes after that.','/settings/repositories','{"repository": {"id": 1, "url": "/srv/git/solver.git", "project": "solver"}}','delivered',1,'2026-12-31 07:47:04.943387','2027-01-02 07:46:34.909697','2026-12-31 07:46:34.996752',NULL,'2026-12-31 07:46:34.909697');
INSERT INTO "deliveries" VALUES(10,1,'msg_25a75cf4f35b434fad32ea2737a5c1fb','unfit 5  2026-12-31T07:46:35.505587+00:00','testbed.unfit 0','testbed.unfit','capped is unfit to measure','Results are left out of alerts and comparisons: the GPU was unfit to measure, throttled to 345 of 1,980 MHz (power cap). Check its power supply, power limit and cooling.','/testbeds','{"unfit": {"testbed": "capped", "device_uuid": "", "since": "2026-12-31T07:46:35.505587Z", "reason": "the GPU was unfit to measure, throttled to 345 of 1,980 MHz (power cap)"}}','delivered',1,'2026-12-31 07:47:10.264083','2027-01-02 07:46:40.249066','2026-12-31 07:46:40.312301',NULL,'2026-12-31 07:46:40.249066');
INSERT INTO "deliveries" VALUES(11,1,'msg_5f9d7f5dd9534122be272bab3d94f462','mode change 1','testbed.mode_changed 0','testbed.mode_changed','orin-15w changed its power mode','The GPU of orin-15w went from power mode 15W to MAXN. Its jobs and schedules now run, and are charted, as orin-maxn.','/testbeds','{"mode_change": {"from_testbed": "orin-15w", "to_testbed": "orin-maxn", "to_mode": "MAXN", "from_mode": "15W", "changed_at": "2026-12-31T07:46:40.768317Z"}}','delivered',1,'2026-12-31 07:47:10.877674','2027-01-02 07:46:40.859932','2026-12-31 07:46:40.933705',NULL,'2026-12-31 07:46:40.859932');
INSERT INTO "deliveries" VALUES(12,1,'msg_6bade54dbcec4c85b52fd10df14f9d0f','worker bc0d585683fc4902bdb26f6428bda2e2 2026-12-31T07:46:40.769800+00:00','worker.silent 0','worker.silent','The worker of orin-maxn has gone silent','Last heard from box at Dec 31 07:46 UTC.','/testbeds','{"worker": {"last_seen_at": "2026-12-31T07:46:40.769800Z", "id": "bc0d585683fc4902bdb26f6428bda2e2", "host": "box", "testbed": "orin-maxn"}}','delivered',1,'2026-12-31 07:47:11.592081','2027-01-02 07:46:41.583620','2026-12-31 07:46:41.652830',NULL,'2026-12-31 07:46:41.583620');
CREATE TABLE detection_queue (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	series_ids JSON NOT NULL, 
	run_id BIGINT
);
INSERT INTO "detection_queue" VALUES(30,'[2]',29);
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
INSERT INTO "environments" VALUES('cd4e59f501d58396','{"device": "NVIDIA H100 80GB HBM3", "driver": "580.178.04", "torch": "2.11.0+cu130", "triton": "3.6.0"}');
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
INSERT INTO "evidence" VALUES(36,'{"method": "program", "timing": {}, "build": {"source_hash": "edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10"}}');
INSERT INTO "evidence" VALUES(37,'{"method": "program", "timing": {}, "build": {"source_hash": "edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10"}}');
INSERT INTO "evidence" VALUES(38,'{"method": "program", "timing": {}, "build": {"source_hash": "edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10"}}');
INSERT INTO "evidence" VALUES(39,'{"method": "cupti", "timing": {}, "build": {"source_hash": "edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10"}, "breakdown": {"gpu_s": 0.0041648213125, "idle_share": 0.6831213609285094, "range": "step", "steps": 16, "kernels": [{"name": "nvjet_sm90_tst_256x128_64x4_1x2_h_bz_coopA_NNT", "count": 15.0, "median_s": 4.3937e-05, "total_s": 0.0005306551875, "share": 0.12741367460527755}, {"name": "nvjet_sm90_tst_256x128_64x4_1x2_h_bz_coopA_bias_TNT", "count": 12.0, "median_s": 4.4929e-05, "total_s": 0.00043303899999999997, "share": 0.10397540914908099}, {"name": "nvjet_sm90_tst_256x128_64x4_1x2_h_bz_coopA_NTT", "count": 8.0, "median_s": 4.5985e-05, "total_s": 0.0003661038125, "share": 0.08790384629496635}, {"name": "at::native::elementwise_kernel<128, 4, gpu_kernel_impl_nocast<direct_copy_kernel_cuda::lambda[BFloat16]>::lambda[int]>", "count": 16.0, "median_s": 1.4464e-05, "total_s": 0.00034260775, "share": 0.08226229273551817}, {"name": "at::native::reduce_kernel<128, 4, ReduceOp<BFloat16, func_wrapper_t<BFloat16, sum_functor<BFloat16, float, BFloat16>::operator::lambda[float, float]>, unsigned int, BFloat16, 4, 8>>", "count": 16.0, "median_s": 1.5904e-05, "total_s": 0.000280325625, "share": 0.06730795968572541}, {"name": "cudnn_generated_fort_native_sdpa_sm90_flash_bprop_wgmma_f16_knob_26_64x64x64_1x4x1_cga1x1x1_kernel0_0", "count": 4.0, "median_s": 6.6594e-05, "total_s": 0.000266564, "share": 0.06400370628145646}, {"name": "at::native::vectorized_elementwise_kernel<8, CUDAFunctor_add<BFloat16>, array<char*, 3ul>>", "count": 16.0, "median_s": 9.184e-06, "total_s": 0.00024007006250000002, "share": 0.05764234392949122}, {"name": "at::native::elementwise_kernel<128, 4, gpu_kernel_impl_nocast<CUDAFunctor_add<BFloat16>>::lambda[int]>", "count": 11.0, "median_s": 1.6e-05, "total_s": 0.000237932625, "share": 0.057129131635464375}, {"name": "sgd_update", "count": 48.0, "median_s": 1.377e-06, "total_s": 0.0001644696875, "share": 0.03949021462370362}, {"name": "nvjet_sm90_tst_256x128_64x4_1x2_h_bz_coopA_TNT", "count": 4.0, "median_s": 3.6865e-05, "total_s": 0.00014749700000000001, "share": 0.035414964756666265}, {"name": "at::native::vectorized_elementwise_kernel<8, GeluBackwardCUDAKernelImpl::lambda[BFloat16, BFloat16], array<char*, 3ul>>", "count": 4.0, "median_s": 3.504e-05, "total_s": 0.00013990075, "share": 0.03359105697526849}, {"name": "nvjet_sm90_tst_128x192_64x5_2x1_v_bz_coopB_NTN", "count": 4.0, "median_s": 3.4336e-05, "total_s": 0.0001373011875, "share": 0.03296688553910199}, {"name": "at::native::GammaBetaBackwardCUDAKernelTemplate<BFloat16, float, 32u, 32u, 256u, false, true, false>", "count": 8.0, "median_s": 1.4144e-05, "total_s": 0.0001138261875, "share": 0.027330389219429447}, {"name": "at::native::vectorized_elementwise_kernel<8, FillFunctor<BFloat16>, array<char*, 1ul>>", "count": 13.0, "median_s": 8.48e-06, "total_s": 0.0001020496875, "share": 0.02450277691235283}, {"name": "cudnn_generated_fort_native_sdpa_sm90_flash_fprop_wgmma_f16_knob_7_64x128x64_4x1x1_cga1x1x1_kernel0_0", "count": 4.0, "median_s": 2.5345e-05, "total_s": 0.0001012621875, "share": 0.0243136931699996}, {"name": "at::native::vectorized_elementwise_kernel<8, GeluCUDAKernelImpl::lambda[BFloat16], array<char*, 2ul>>", "count": 4.0, "median_s": 2.496e-05, "total_s": 0.0001001036875, "share": 0.024035529975693287}, {"name": "at::native::vectorized_layer_norm_kernel<BFloat16, float, false>", "count": 8.0, "median_s": 1.1521e-05, "total_s": 9.2787875e-05, "share": 0.022278957015877978}, {"name": "device copies", "count": 13.0, "median_s": 6.369e-06, "total_s": 8.074e-05, "share": 0.019386185850920588}, {"name": "at::native::layer_norm_grad_input_kernel_vectorized<BFloat16, float, false>", "count": 8.0, "median_s": 9.728e-06, "total_s": 7.87415625e-05, "share": 0.018906348338083714}, {"name": "nvjet_sm90_tst_128x64_64x8_1x2_h_bz_NTT", "count": 4.0, "median_s": 1.6193e-05, "total_s": 6.46353125e-05, "share": 0.015519348286565898}, {"name": "cudnn::fusion::compute_dot_do_o_specialized<true, 64>", "count": 4.0, "median_s": 1.1137e-05, "total_s": 4.451475e-05, "share": 0.010688273676087033}, {"name": "cudnn::fusion::convert_dq_to_16bits<true>", "count": 4.0, "median_s": 1.0529e-05, "total_s": 4.24925625e-05, "share": 0.010202733637687127}, {"name": "device memsets", "count": 37.0, "median_s": 7.36e-07, "total_s": 2.7836500000000004e-05, "share": 0.006683720119385075}, {"name": "at::native::reduce_kernel<512, 1, ReduceOp<BFloat16, MeanOps<BFloat16, float, float, BFloat16>, unsigned int, BFloat16, 4, 8>>", "count": 1.0, "median_s": 7.2e-06, "total_s": 7.2101875e-06, "share": 0.001731211727706025}, {"name": "at::native::elementwise_kernel<128, 4, gpu_kernel_impl_nocast<BUnaryFunctor<BFloat16, BFloat16, BFloat16, MulFunctor<float>>>::lambda[int]>", "count": 1.0, "median_s": 6.848e-06, "total_s": 6.844e-06, "share": 0.0016432877875117722}, {"name": "at::native::vectorized_elementwise_kernel<8, BinaryFunctor<BFloat16, BFloat16, BFloat16, MulFunctor<float>>, array<char*, 3ul>>", "count": 1.0, "median_s": 6.496e-06, "total_s": 6.514e-06, "share": 0.0015640526954780367}, {"name": "at::native::vectorized_elementwise_kernel<8, pow_tensor_scalar_kernel_impl<BFloat16, BFloat16>::lambda[BFloat16], array<char*, 2ul>>", "count": 1.0, "median_s": 4.384e-06, "total_s": 4.412e-06, "share": 0.0010593491698570924}, {"name": "at::native::vectorized_elementwise_kernel<8, AUnaryFunctor<BFloat16, BFloat16, BFloat16, MulFunctor<float>>, array<char*, 2ul>>", "count": 1.0, "median_s": 4.384e-06, "total_s": 4.384125e-06, "share": 0.0010526562056436366}]}}');
INSERT INTO "evidence" VALUES(40,'{"method": "cupti", "timing": {}, "build": {"compiler": "Triton 3.6.0", "source_hash": "edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10", "tuning": {"BLOCK": 1024, "num_warps": 4, "num_stages": 3, "num_ctas": 1}, "code": [{"name": "sgd_update", "hash": "da437bea741a805c", "registers": 23, "local_bytes": 0}]}, "traced": {"count": 48.0, "median_s": 1.377e-06, "share": 0.03949021462370362, "launch_shapes": 6, "grid": [4096, 1, 1], "block": [128, 1, 1], "registers": 23, "shared_bytes": 0, "local_bytes": 0}}');
INSERT INTO "evidence" VALUES(43,'{"source_name": "k"}');
INSERT INTO "evidence" VALUES(44,'{"conditions": {"clock_mhz": 345.0, "max_clock_mhz": 1980.0, "throttle_reasons": ["power_cap"]}}');
CREATE TABLE idempotency_keys (
	key_hash VARCHAR NOT NULL, 
	body_hash VARCHAR NOT NULL, 
	created_id BIGINT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_idempotency_keys PRIMARY KEY (key_hash)
);
INSERT INTO "idempotency_keys" VALUES('8d7952775e9f1ec372d9a8a1394d824ebfd1293071c23bbc18a7955f12ed0216','57c81adbcfc2ea0c5ea8a62a948dd3d7910b4ee05baab1eaf483b056fcfe2504',13,'2026-12-31 07:46:28.673026');
CREATE TABLE import_mappings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	project_id INTEGER NOT NULL, 
	header VARCHAR NOT NULL, 
	content JSON NOT NULL, 
	author VARCHAR NOT NULL, 
	saved_at DATETIME NOT NULL, 
	CONSTRAINT fk_import_mappings_project_id FOREIGN KEY(project_id) REFERENCES projects (id) ON DELETE CASCADE, 
	CONSTRAINT uq_import_mappings_project_id_header UNIQUE (project_id, header)
);
INSERT INTO "import_mappings" VALUES(1,2,'71152440d47819365efb750fd45bb393','{"format": "csv", "columns": [{"heading": "kernel", "role": "kernel", "given": false}, {"heading": "step_s", "role": "value", "unit": "steps/s", "direction": "higher"}]}','admin','2026-12-31 07:46:35.492125');
CREATE TABLE imported_runs (
	run_id INTEGER NOT NULL, 
	import_id INTEGER NOT NULL, 
	CONSTRAINT pk_imported_runs PRIMARY KEY (run_id), 
	CONSTRAINT fk_imported_runs_import_id FOREIGN KEY(import_id) REFERENCES imports (id) ON DELETE CASCADE, 
	CONSTRAINT fk_imported_runs_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "imported_runs" VALUES(14,1);
INSERT INTO "imported_runs" VALUES(27,2);
CREATE TABLE imports (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	project_id INTEGER, 
	filename VARCHAR NOT NULL, 
	format VARCHAR NOT NULL, 
	header VARCHAR, 
	testbeds JSON NOT NULL, 
	author VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	finished BOOLEAN NOT NULL, value_columns JSON, 
	CONSTRAINT fk_imports_project_id FOREIGN KEY(project_id) REFERENCES projects (id) ON DELETE CASCADE
);
INSERT INTO "imports" VALUES(1,2,'upload','plain CSV','744ef891f3fd6c42a16b9ce1f76a72b9','["archive"]','admin','2026-12-31 07:46:28.788036',1,'{"value": ""}');
INSERT INTO "imports" VALUES(2,2,'upload','plain CSV','71152440d47819365efb750fd45bb393','["archive"]','admin','2026-12-31 07:46:35.447564',1,'{"step_s": "steps/s"}');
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
INSERT INTO "jobs" VALUES(1,'succeeded','mine','default','track','{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "b6589fc6ab0dc82cf12099d1c2d40ab994e8410c", "branch": "main", "time": "2025-03-01T10:00:00Z", "parent": null, "subject": "Commit 0", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','admin',NULL,'2026-12-31 07:46:25.672452','2026-12-31 07:46:25.813185');
INSERT INTO "jobs" VALUES(2,'succeeded','mine','default','track','{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "356a192b7913b04c54574d18c28d46e6395428ab", "branch": "main", "time": "2025-03-01T10:01:00Z", "parent": null, "subject": "Commit 1", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','admin',NULL,'2026-12-31 07:46:25.844336','2026-12-31 07:46:25.896934');
INSERT INTO "jobs" VALUES(3,'succeeded','mine','default','track','{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "da4b9237bacccdf19c0760cab7aec4a8359010b0", "branch": "main", "time": "2025-03-01T10:02:00Z", "parent": null, "subject": "Commit 2", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','admin',NULL,'2026-12-31 07:46:25.928382','2026-12-31 07:46:25.979168');
INSERT INTO "jobs" VALUES(4,'succeeded','mine','default','track','{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "77de68daecd823babbb58edb1c8e14d7106e83bb", "branch": "main", "time": "2025-03-01T10:03:00Z", "parent": null, "subject": "Commit 3", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','admin',NULL,'2026-12-31 07:46:26.004808','2026-12-31 07:46:26.061227');
INSERT INTO "jobs" VALUES(5,'succeeded','mine','default','track','{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "1b6453892473a467d07372d45eb05abc2031647a", "branch": "main", "time": "2025-03-01T10:04:00Z", "parent": null, "subject": "Commit 4", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','admin',NULL,'2026-12-31 07:46:26.092576','2026-12-31 07:46:26.145169');
INSERT INTO "jobs" VALUES(6,'succeeded','mine','default','track','{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", "branch": "main", "time": "2025-03-01T10:05:00Z", "parent": null, "subject": "Commit 5", "dirty": false, "main_branch": "main"}, "against": null, "project": "default", "testbeds": [], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','admin',NULL,'2026-12-31 07:46:26.169837','2026-12-31 07:46:26.224263');
INSERT INTO "jobs" VALUES(7,'succeeded','mine','default','confirm','{"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "gemv", "kernel": "mine", "params": {"m": 512, "n": 512, "dtype": "f32", "layout": "col", "alpha": 1, "beta": 0}}], "metrics": [], "commit": {"sha": "ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4", "branch": "main", "time": "2025-03-01T10:05:00Z", "parent": null, "subject": "Commit 5", "dirty": false, "main_branch": "main"}, "against": {"operation": null, "suite": null, "manifest": "b17201525006627c8c77688053df6171bba3f117520b36ca03bf0b771d8311f4", "sources": {"k.cu": "0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "gemv", "kernel": "mine", "params": {"m": 512, "n": 512, "dtype": "f32", "layout": "col", "alpha": 1, "beta": 0}}], "metrics": [], "commit": {"sha": "1b6453892473a467d07372d45eb05abc2031647a", "branch": "main", "time": "2025-03-01T10:04:00Z", "parent": null, "subject": "Commit 4", "dirty": false, "main_branch": "main"}}, "project": "default", "testbeds": ["h100"], "placement": "any", "priority": "high", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','confirmation',NULL,'2026-12-31 07:46:26.532984','2026-12-31 07:46:26.592063');
INSERT INTO "jobs" VALUES(8,'failed','gemv tuned m=64 n=64','default','track','{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "tree": {}, "checkout": null, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "metrics": [], "commit": null, "against": null, "project": "default", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','schedule #1','the disk is full','2026-12-31 07:46:29.020154','2026-12-31 07:46:29.062159');
INSERT INTO "jobs" VALUES(9,'succeeded','gemv tuned m=64 n=64','default','track','{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "tree": {}, "checkout": null, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "metrics": [], "commit": null, "against": null, "project": "default", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','schedule #1',NULL,'2026-12-31 07:46:29.216702','2026-12-31 07:46:29.298311');
INSERT INTO "jobs" VALUES(10,'succeeded','solve','solver','track','{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "da7809f902e0a289e63f89aad89c7bde637634a1", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "da7809f902e0a289e63f89aad89c7bde637634a1", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": null, "subject": "Change 1", "dirty": false, "main_branch": null}, "against": null, "project": "solver", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": true, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','repository #1',NULL,'2026-12-31 07:46:29.831326','2026-12-31 07:46:30.821301');
INSERT INTO "jobs" VALUES(11,'succeeded','solve','solver','track','{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "a0b3e97073ff3c173cea9a5007a083c6278842ee", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "a0b3e97073ff3c173cea9a5007a083c6278842ee", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "da7809f902e0a289e63f89aad89c7bde637634a1", "subject": "Change 2", "dirty": false, "main_branch": null}, "against": null, "project": "solver", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": true, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','repository #1',NULL,'2026-12-31 07:46:29.839482','2026-12-31 07:46:30.912122');
INSERT INTO "jobs" VALUES(12,'succeeded','solve','solver','track','{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "a0b3e97073ff3c173cea9a5007a083c6278842ee", "subject": "Change 3", "dirty": false, "main_branch": null}, "against": null, "project": "solver", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','repository #1',NULL,'2026-12-31 07:46:29.842524','2026-12-31 07:46:31.005521');
INSERT INTO "jobs" VALUES(13,'succeeded','solve','solver','track','{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "52693f9efbc0cdae06195bc007857f5c96b58f9d", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "52693f9efbc0cdae06195bc007857f5c96b58f9d", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "311886beefdeeef66218631c7db94d874cad0e38", "subject": "Change 2", "dirty": false, "main_branch": null}, "against": null, "project": "solver", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','repository #1',NULL,'2026-12-31 07:46:30.751944','2026-12-31 07:46:31.097444');
INSERT INTO "jobs" VALUES(14,'succeeded','k','solver','confirm','{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "52693f9efbc0cdae06195bc007857f5c96b58f9d", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "solve", "kernel": "k", "params": {}}], "metrics": [], "commit": {"sha": "52693f9efbc0cdae06195bc007857f5c96b58f9d", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "311886beefdeeef66218631c7db94d874cad0e38", "subject": "Change 2", "dirty": false, "main_branch": null}, "against": {"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "solve", "kernel": "k", "params": {}}], "metrics": [], "commit": {"sha": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "a0b3e97073ff3c173cea9a5007a083c6278842ee", "subject": "Change 3", "dirty": false, "main_branch": null}}, "project": "solver", "testbeds": ["builder"], "placement": "any", "priority": "high", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','confirmation',NULL,'2026-12-31 07:46:31.364071','2026-12-31 07:46:31.401255');
INSERT INTO "jobs" VALUES(15,'succeeded','k','solver','bisect','{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "311886beefdeeef66218631c7db94d874cad0e38", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "solve", "kernel": "k", "params": {}}], "metrics": [], "commit": {"sha": "311886beefdeeef66218631c7db94d874cad0e38", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "subject": "Change 1", "dirty": false, "main_branch": null}, "against": {"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [{"operation": "solve", "kernel": "k", "params": {}}], "metrics": [], "commit": {"sha": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "branch": "main", "time": null, "parent": null, "subject": null, "dirty": false, "main_branch": null}}, "project": "solver", "testbeds": ["builder"], "placement": "any", "priority": "low", "queue_s": 3600.0, "purpose": "bisect", "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','repository #1',NULL,'2026-12-31 07:46:32.573323','2026-12-31 07:46:32.633504');
INSERT INTO "jobs" VALUES(16,'succeeded','solve','solver','track','{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "311886beefdeeef66218631c7db94d874cad0e38", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "311886beefdeeef66218631c7db94d874cad0e38", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "subject": "Change 1", "dirty": false, "main_branch": null}, "against": null, "project": "solver", "testbeds": ["builder"], "placement": "any", "priority": "low", "queue_s": 3600.0, "purpose": null, "backfill": true, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','repository #1',NULL,'2026-12-31 07:46:32.758423','2026-12-31 07:46:32.792896');
INSERT INTO "jobs" VALUES(17,'succeeded','solve','solver','track','{"operation": null, "suite": null, "manifest": "fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44", "sources": {}, "tree": {}, "checkout": {"url": "/srv/git/solver.git", "sha": "311886beefdeeef66218631c7db94d874cad0e38", "folder": "."}, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": {"sha": "311886beefdeeef66218631c7db94d874cad0e38", "branch": "main", "time": "2026-12-31T07:46:29Z", "parent": "c05852f93507f36ffe7b37e8cc5c65c58e8032be", "subject": "Change 1", "dirty": false, "main_branch": null}, "against": null, "project": "solver", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','repository #1',NULL,'2026-12-31 07:46:34.918449','2026-12-31 07:46:35.096520');
INSERT INTO "jobs" VALUES(18,'queued','constant, two-passes, launcher, indexing, fused, plain, torch.compile, reference, decode','every-key','track','{"operation": null, "suite": null, "manifest": "920205d2e799749355db182ec5b00572e328a649a9d76a0bfc05bbb6546702a4", "sources": {"kernels.cu": "a8725b3fb3b49b2246053ababd1644920934858ccb3782b0eb80c0e7ba27dc8f", "include/tile.cuh": "fd1c9c355d5bd22a12373b45211f2bcc623965ab6f2746efe2d1af0ace24fbaf", "lookup.py": "ba6e6b53cc064d62e9c5ecdaee79288b18f014173a28fc68b0de9c7f4a2a889a", "layers.py": "4fa00d42c0b1d33dfefe3a570f7386f170affef3529d64444b730bb0003afbd3"}, "tree": {}, "checkout": null, "shapes": [], "shape_set": null, "dtype": null, "kernels": [], "only": [], "metrics": [], "commit": null, "against": null, "project": "every-key", "testbeds": [], "placement": "any", "priority": "low", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','admin',NULL,'2026-12-31 07:46:40.401036',NULL);
INSERT INTO "jobs" VALUES(19,'queued','gemv tuned m=64 n=64','default','track','{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "tree": {}, "checkout": null, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "metrics": [], "commit": null, "against": null, "project": "default", "testbeds": ["h100"], "placement": "any", "priority": "normal", "queue_s": null, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','admin',NULL,'2026-12-31 07:46:40.417056',NULL);
CREATE TABLE merges (
	id BIGINT NOT NULL, 
	series_id INTEGER NOT NULL, 
	series JSON NOT NULL, 
	keys JSON NOT NULL, 
	note_ids JSON NOT NULL, 
	merged_at DATETIME NOT NULL, 
	CONSTRAINT pk_merges PRIMARY KEY (id), 
	CONSTRAINT fk_merges_series_id FOREIGN KEY(series_id) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "merges" VALUES(15,16,'{"operation": null, "baseline": null, "default_branch_key": "", "kernel": "before", "baseline_key": null, "deleted": false, "builtin": false, "flops": null, "params": {}, "bytes": null, "metric": "time", "precision": null, "project_id": 5, "method": "posted", "key": "5266e1a553d1184f6ce346a8512602f3", "id": 15, "unit": "s", "search_text": " before  time bench", "testbed_id": 2, "direction": "lower", "sort_key": "~\tbefore\t\tbench"}','["5266e1a553d1184f6ce346a8512602f3"]','[]','2026-12-31 07:46:35.410460');
CREATE TABLE mode_changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	from_testbed VARCHAR NOT NULL, 
	to_testbed VARCHAR NOT NULL, 
	from_mode VARCHAR, 
	to_mode VARCHAR, 
	changed_at DATETIME NOT NULL, 
	announced BOOLEAN NOT NULL
);
INSERT INTO "mode_changes" VALUES(1,'orin-15w','orin-maxn','15W','MAXN','2026-12-31 07:46:40.768317',1);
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
INSERT INTO "notes" VALUES(1,4,11,'Café ☕','admin','2026-12-31 07:46:28.931228');
CREATE TABLE projects (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	main_branch VARCHAR, 
	commit_url VARCHAR, 
	created_at DATETIME NOT NULL, former_main_branch VARCHAR, main_branch_chosen BOOLEAN DEFAULT 0 NOT NULL, tags JSON, 
	CONSTRAINT uq_projects_name UNIQUE (name)
);
INSERT INTO "projects" VALUES(1,'default','main','https://git.example.com/commit/{sha}','2026-12-31 07:46:25.664509',NULL,0,NULL);
INSERT INTO "projects" VALUES(2,'imported',NULL,NULL,'2026-12-31 07:46:28.799580',NULL,0,NULL);
INSERT INTO "projects" VALUES(3,'solver','main',NULL,'2026-12-31 07:46:29.590620',NULL,1,NULL);
INSERT INTO "projects" VALUES(4,'model',NULL,NULL,'2026-12-31 07:46:35.295250',NULL,0,NULL);
INSERT INTO "projects" VALUES(5,'merged',NULL,NULL,'2026-12-31 07:46:35.336299',NULL,0,NULL);
INSERT INTO "projects" VALUES(6,'capped',NULL,NULL,'2026-12-31 07:46:35.503483',NULL,0,NULL);
INSERT INTO "projects" VALUES(7,'every-key',NULL,NULL,'2026-12-31 07:46:40.399501',NULL,0,NULL);
CREATE TABLE regressions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	project_id INTEGER NOT NULL, 
	state VARCHAR NOT NULL, 
	cause VARCHAR, 
	opened_at DATETIME NOT NULL, 
	closed_at DATETIME, 
	standing BOOLEAN NOT NULL, 
	closed_itself BOOLEAN NOT NULL, 
	follow_ups INTEGER NOT NULL, 
	stale BOOLEAN NOT NULL, claimed_at_run_id BIGINT, heard_as JSON, merged_into BIGINT, held_until DATETIME, 
	CONSTRAINT fk_regressions_project_id FOREIGN KEY(project_id) REFERENCES projects (id) ON DELETE CASCADE
);
INSERT INTO "regressions" VALUES(1,1,'acknowledged','code','2026-12-31 07:46:26.709029',NULL,1,0,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "regressions" VALUES(2,1,'fixed','environment','2026-12-31 07:46:27.848003','2026-12-31 07:46:28.361158',0,1,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "regressions" VALUES(3,3,'open','code','2026-12-31 07:46:31.479841',NULL,1,0,0,0,NULL,NULL,NULL,'2026-12-31 07:46:33.834260');
CREATE TABLE repositories (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	project VARCHAR NOT NULL, 
	url VARCHAR NOT NULL, 
	settings JSON NOT NULL, 
	hook_secret VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	branch VARCHAR, 
	tip VARCHAR, 
	polled_at DATETIME, 
	next_poll_at DATETIME, 
	failed_polls INTEGER NOT NULL, 
	poll_error VARCHAR, 
	told VARCHAR, 
	messages INTEGER NOT NULL, 
	CONSTRAINT uq_repositories_project_url UNIQUE (project, url)
);
INSERT INTO "repositories" VALUES(1,'solver','/srv/git/solver.git','{"branch": null, "poll_s": 0.1, "history": 6, "commits": "newest", "paths": [], "testbeds": [], "placement": "each", "folder": ".", "manifest": null, "sources": {}, "bisect_jobs": 12, "enabled": false}','whsec_huDwyVP+JuAGn35Bhfiv91JkOTG/bC8aJNbRqVMp31k=',11,'main','311886beefdeeef66218631c7db94d874cad0e38','2026-12-31 07:46:34.907130',NULL,0,NULL,NULL,1);
CREATE TABLE results (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	series_id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	"branch_key" VARCHAR, 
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
	first_call_s FLOAT, alias VARCHAR, share_caveat VARCHAR, 
	CONSTRAINT fk_results_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_results_series_id FOREIGN KEY(series_id) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "results" VALUES(1,1,1,'',1740823200000000,1798703185735681,0,'head','ok',6.00565029242808414659e-06,NULL,'0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440',NULL,5.84429950772718045937e-02,0.002,32.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01,NULL,NULL);
INSERT INTO "results" VALUES(2,1,2,'',1740823260000000,1798703185878310,0,'head','ok',5.99162053137179281782e-06,NULL,'0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440',NULL,5.85798430722432802997e-02,0.002,32.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01,NULL,NULL);
INSERT INTO "results" VALUES(3,1,3,'',1740823320000000,1798703185952968,0,'head','ok',5.9959217133115293402e-06,NULL,'0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440',NULL,5.85378207485535706489e-02,0.002,32.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01,NULL,NULL);
INSERT INTO "results" VALUES(4,1,4,'',1740823380000000,1798703186038810,0,'head','ok',6.00222302140476345142e-06,NULL,'0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440',NULL,5.8476366043800388772e-02,0.002,32.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01,NULL,NULL);
INSERT INTO "results" VALUES(5,1,5,'',1740823440000000,1798703186126758,0,'head','ok',5.99390190663487177746e-06,NULL,'0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440',NULL,5.85575466438095562637e-02,0.002,32.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01,NULL,NULL);
INSERT INTO "results" VALUES(6,1,6,'',1740823500000000,1798703186207087,0,'head','ok',7.19948073583594735447e-06,NULL,'f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871',NULL,4.87518757747514852596e-02,0.002,64.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01,NULL,NULL);
INSERT INTO "results" VALUES(7,1,7,NULL,1740823500000000,1798703186545710,0,'head','ok',7.20129021470837900808e-06,NULL,'f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871',NULL,0.048739625818622,0.002,64.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01,NULL,NULL);
INSERT INTO "results" VALUES(8,1,7,NULL,1740823500000000,1798703186545710,0,'base','ok',5.9950134047083737717e-06,NULL,'0e3f9dbd392da0437852a2cbdc7d162f4d11ae676a85b0e4bd931b99d3038440',NULL,5.85466898540261473926e-02,0.002,32.0,1.0,0.0,0.0,1.0,256.0,2.0,1.0e-07,0.01,NULL,NULL);
INSERT INTO "results" VALUES(9,2,8,'',1740823200000000,1798703187176326,0,'head','unchecked',0.002,NULL,NULL,0.5,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(10,3,8,'',1740823200000000,1798703187176326,0,'head','unchecked',0.001,NULL,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(11,4,8,'',1740823200000000,1798703187176326,0,'head','unchecked',0.005,'A hot room.',NULL,0.2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'ddb9b59792d137324ebc6e7a04a597fd',NULL);
INSERT INTO "results" VALUES(12,2,9,'',1740823260000000,1798703187410669,0,'head','unchecked',0.002001,NULL,NULL,4.9975012493753118159e-01,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(13,3,9,'',1740823260000000,1798703187410669,0,'head','unchecked',0.001,NULL,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(14,4,9,'',1740823260000000,1798703187410669,0,'head','unchecked',0.005,NULL,NULL,0.2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'ddb9b59792d137324ebc6e7a04a597fd',NULL);
INSERT INTO "results" VALUES(15,2,10,'',1740823320000000,1798703187648194,0,'head','error',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(16,3,10,'',1740823320000000,1798703187648194,0,'head','unchecked',0.001,NULL,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(17,4,10,'',1740823320000000,1798703187648194,0,'head','unchecked',0.005,NULL,NULL,0.2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'ddb9b59792d137324ebc6e7a04a597fd',NULL);
INSERT INTO "results" VALUES(18,2,11,'',1740823380000000,1798703188151446,0,'head','unchecked',0.002002,NULL,NULL,4.99500499500499517413e-01,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(19,3,11,'',1740823380000000,1798703188151446,0,'head','unchecked',0.001,NULL,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(20,4,11,'',1740823380000000,1798703188151446,0,'head','unchecked',0.005,NULL,NULL,0.2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'ddb9b59792d137324ebc6e7a04a597fd',NULL);
INSERT INTO "results" VALUES(21,2,12,'faster',1740823740000000,1798703188654862,1,'head','unchecked',0.0019,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(22,5,13,'',1798703188670563,1798703188670563,0,'head','unchecked',3.5,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(23,6,14,'',1740823200000000,1740823200000000,0,'head','unchecked',4.15e-05,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(24,7,14,'',1740823200000000,1740823200000000,0,'head','unchecked',0.00016,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(25,8,15,'',1798703189266360,1798703189266360,0,'head','unchecked',0.001,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(26,9,16,'',1798703189000000,1798703190807169,0,'head','unchecked',1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(27,9,17,'',1798703189000001,1798703190895086,0,'head','unchecked',1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(28,9,18,'',1798703189000002,1798703190993142,0,'head','unchecked',1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(29,9,19,'',1798703189000004,1798703191082364,0,'head','unchecked',1.2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(30,9,20,NULL,1798703189000000,1798703191378704,0,'head','unchecked',1.2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(31,9,20,NULL,1798703189000000,1798703191378704,0,'base','unchecked',1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(32,9,21,NULL,1798703189000000,1798703192619002,0,'head','unchecked',1.2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(33,9,21,NULL,1798703189000000,1798703192619002,0,'base','unchecked',1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(34,9,22,'',1798703189000003,1798703192777744,0,'head','unchecked',1.2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(35,9,23,'',1798703189000005,1798703195078662,0,'head','unchecked',1.2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(36,10,24,'',1798703195296790,1798703195296790,0,'head','unchecked',5.15548,NULL,'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(37,11,24,'',1798703195296790,1798703195296790,0,'head','unchecked',6.18300000000002910379e+02,NULL,'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(38,12,24,'',1798703195296790,1798703195296790,0,'head','unchecked',1819082752.0,NULL,'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(39,13,24,'',1798703195296790,1798703195296790,0,'head','unchecked',0.00416482,NULL,'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(40,14,24,'',1798703195296790,1798703195296790,0,'head','unchecked',4.12471e-06,NULL,'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(41,16,25,'',1798703195337867,1798703195337867,0,'head','unchecked',1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'5266e1a553d1184f6ce346a8512602f3',NULL);
INSERT INTO "results" VALUES(42,16,26,'',1798703195372613,1798703195372613,0,'head','unchecked',1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(43,17,27,'',1740823200000000,1740823200000000,0,'head','unchecked',2.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(44,18,28,'',1798703195505194,1798703195505194,0,'head','unchecked',1.0,'the GPU was unfit to measure, throttled to 345 of 1,980 MHz (power cap)',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(45,2,29,'',1798703202208907,1798703202208907,0,'head','unchecked',0.002,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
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
	"branch_key" VARCHAR, 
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
INSERT INTO "runs" VALUES(1,1,1,'stand-in','track',1,NULL,'b6589fc6ab0dc82cf12099d1c2d40ab994e8410c','main',NULL,'Commit 0','2025-03-01 10:00:00.000000',0,0,'',1740823200000000,'2026-12-31 07:46:25.735681','2026-12-31 07:46:25.774927','3092a88628e31be5','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','{"ok": 1}');
INSERT INTO "runs" VALUES(2,1,1,'stand-in','track',2,NULL,'356a192b7913b04c54574d18c28d46e6395428ab','main',NULL,'Commit 1','2025-03-01 10:01:00.000000',0,0,'',1740823260000000,'2026-12-31 07:46:25.878310','2026-12-31 07:46:25.893082','3092a88628e31be5','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','{"ok": 1}');
INSERT INTO "runs" VALUES(3,1,1,'stand-in','track',3,NULL,'da4b9237bacccdf19c0760cab7aec4a8359010b0','main',NULL,'Commit 2','2025-03-01 10:02:00.000000',0,0,'',1740823320000000,'2026-12-31 07:46:25.952968','2026-12-31 07:46:25.965628','3092a88628e31be5','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','{"ok": 1}');
INSERT INTO "runs" VALUES(4,1,1,'stand-in','track',4,NULL,'77de68daecd823babbb58edb1c8e14d7106e83bb','main',NULL,'Commit 3','2025-03-01 10:03:00.000000',0,0,'',1740823380000000,'2026-12-31 07:46:26.038810','2026-12-31 07:46:26.052458','3092a88628e31be5','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','{"ok": 1}');
INSERT INTO "runs" VALUES(5,1,1,'stand-in','track',5,NULL,'1b6453892473a467d07372d45eb05abc2031647a','main',NULL,'Commit 4','2025-03-01 10:04:00.000000',0,0,'',1740823440000000,'2026-12-31 07:46:26.126758','2026-12-31 07:46:26.141373','3092a88628e31be5','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','{"ok": 1}');
INSERT INTO "runs" VALUES(6,1,1,'stand-in','track',6,NULL,'ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4','main',NULL,'Commit 5','2025-03-01 10:05:00.000000',0,0,'',1740823500000000,'2026-12-31 07:46:26.207087','2026-12-31 07:46:26.220270','3092a88628e31be5','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','{"ok": 1}');
INSERT INTO "runs" VALUES(7,1,1,'stand-in','confirm',7,NULL,'ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4','main',NULL,'Commit 5','2025-03-01 10:05:00.000000',0,0,NULL,1740823500000000,'2026-12-31 07:46:26.545710','2026-12-31 07:46:26.587027','3092a88628e31be5','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','{"ok": 2}');
INSERT INTO "runs" VALUES(8,1,2,'posted','track',NULL,NULL,'b6589fc6ab0dc82cf12099d1c2d40ab994e8410c','main',NULL,'Commit 0','2025-03-01 10:00:00.000000',0,0,'',1740823200000000,'2026-12-31 07:46:27.176326','2026-12-31 07:46:27.176425','2158e6c192e4d47f',NULL,'{"unchecked": 3}');
INSERT INTO "runs" VALUES(9,1,2,'posted','track',NULL,NULL,'356a192b7913b04c54574d18c28d46e6395428ab','main',NULL,'Commit 1','2025-03-01 10:01:00.000000',0,0,'',1740823260000000,'2026-12-31 07:46:27.410669','2026-12-31 07:46:27.410817','2158e6c192e4d47f',NULL,'{"unchecked": 3}');
INSERT INTO "runs" VALUES(10,1,2,'posted','track',NULL,NULL,'da4b9237bacccdf19c0760cab7aec4a8359010b0','main',NULL,'Commit 2','2025-03-01 10:02:00.000000',0,0,'',1740823320000000,'2026-12-31 07:46:27.648194','2026-12-31 07:46:27.648346','2ce15f5b63f19c71',NULL,'{"error": 1, "unchecked": 2}');
INSERT INTO "runs" VALUES(11,1,2,'posted','track',NULL,NULL,'77de68daecd823babbb58edb1c8e14d7106e83bb','main',NULL,'Commit 3','2025-03-01 10:03:00.000000',0,0,'',1740823380000000,'2026-12-31 07:46:28.151446','2026-12-31 07:46:28.151572','2ce15f5b63f19c71',NULL,'{"unchecked": 3}');
INSERT INTO "runs" VALUES(12,1,2,'posted','track',NULL,NULL,'0ade7c2cf97f75d009975f4d720d1fa6c19f4897','faster',NULL,'Commit 9','2025-03-01 10:09:00.000000',1,0,'faster',1740823740000000,'2026-12-31 07:46:28.654862','2026-12-31 07:46:28.654991','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(13,1,2,'posted','track',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'',1798703188670563,'2026-12-31 07:46:28.670563','2026-12-31 07:46:28.670666','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(14,2,3,'csv','track',NULL,'dfdf19cb65b642f2564e7d38fcdc3435c2f1dcd57b097ff7733d80b48bdb302b',NULL,NULL,NULL,NULL,NULL,0,0,'',1740823200000000,'2025-03-01 10:00:00.000000','2026-12-31 07:46:28.806665','44136fa355b3678a',NULL,'{"unchecked": 2}');
INSERT INTO "runs" VALUES(15,1,1,'stand-in','track',9,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'',1798703189266360,'2026-12-31 07:46:29.266360','2026-12-31 07:46:29.291612','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(16,3,4,'program','track',10,NULL,'da7809f902e0a289e63f89aad89c7bde637634a1','main',NULL,'Change 1','2026-12-31 07:46:29.000000',0,1,'',1798703189000000,'2026-12-31 07:46:30.807169','2026-12-31 07:46:30.818547','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(17,3,4,'program','track',11,NULL,'a0b3e97073ff3c173cea9a5007a083c6278842ee','main','da7809f902e0a289e63f89aad89c7bde637634a1','Change 2','2026-12-31 07:46:29.000000',0,1,'',1798703189000001,'2026-12-31 07:46:30.895086','2026-12-31 07:46:30.908750','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(18,3,4,'program','track',12,NULL,'c05852f93507f36ffe7b37e8cc5c65c58e8032be','main','a0b3e97073ff3c173cea9a5007a083c6278842ee','Change 3','2026-12-31 07:46:29.000000',0,0,'',1798703189000002,'2026-12-31 07:46:30.993142','2026-12-31 07:46:31.003438','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(19,3,4,'program','track',13,NULL,'52693f9efbc0cdae06195bc007857f5c96b58f9d','main','311886beefdeeef66218631c7db94d874cad0e38','Change 2','2026-12-31 07:46:29.000000',0,0,'',1798703189000004,'2026-12-31 07:46:31.082364','2026-12-31 07:46:31.095426','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(20,3,4,'program','confirm',14,NULL,'52693f9efbc0cdae06195bc007857f5c96b58f9d','main','311886beefdeeef66218631c7db94d874cad0e38','Change 2','2026-12-31 07:46:29.000000',0,0,NULL,1798703189000000,'2026-12-31 07:46:31.378704','2026-12-31 07:46:31.399025','44136fa355b3678a',NULL,'{"unchecked": 2}');
INSERT INTO "runs" VALUES(21,3,4,'program','bisect',15,NULL,'311886beefdeeef66218631c7db94d874cad0e38','main','c05852f93507f36ffe7b37e8cc5c65c58e8032be','Change 1','2026-12-31 07:46:29.000000',0,0,NULL,1798703189000000,'2026-12-31 07:46:32.619002','2026-12-31 07:46:32.631666','44136fa355b3678a',NULL,'{"unchecked": 2}');
INSERT INTO "runs" VALUES(22,3,4,'program','track',16,NULL,'311886beefdeeef66218631c7db94d874cad0e38','main','c05852f93507f36ffe7b37e8cc5c65c58e8032be','Change 1','2026-12-31 07:46:29.000000',0,1,'',1798703189000003,'2026-12-31 07:46:32.777744','2026-12-31 07:46:32.790878','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(23,3,4,'program','track',17,NULL,'311886beefdeeef66218631c7db94d874cad0e38','main','c05852f93507f36ffe7b37e8cc5c65c58e8032be','Change 1','2026-12-31 07:46:29.000000',0,0,'',1798703189000005,'2026-12-31 07:46:35.078662','2026-12-31 07:46:35.094272','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(24,4,1,'program','track',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'',1798703195296790,'2026-12-31 07:46:35.296790','2026-12-31 07:46:35.296946','cd4e59f501d58396',NULL,'{"unchecked": 5}');
INSERT INTO "runs" VALUES(25,5,2,'posted','track',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'',1798703195337867,'2026-12-31 07:46:35.337867','2026-12-31 07:46:35.337992','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(26,5,2,'posted','track',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'',1798703195372613,'2026-12-31 07:46:35.372613','2026-12-31 07:46:35.372773','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(27,2,3,'csv','track',NULL,'062e09a040645d978a9bcfe05b9453dd1b599ede5986e43f0dabfef671e1e5e7',NULL,NULL,NULL,NULL,NULL,0,0,'',1740823200000000,'2025-03-01 10:00:00.000000','2026-12-31 07:46:35.469925','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(28,6,5,'posted','track',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'',1798703195505194,'2026-12-31 07:46:35.505194','2026-12-31 07:46:35.505283','44136fa355b3678a',NULL,'{"unchecked": 1}');
INSERT INTO "runs" VALUES(29,1,2,'posted','track',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,'',1798703202208907,'2026-12-31 07:46:42.208907','2026-12-31 07:46:42.209026','44136fa355b3678a',NULL,'{"unchecked": 1}');
CREATE TABLE samples (
	result_id INTEGER NOT NULL, 
	packed BLOB NOT NULL, 
	stored_at DATETIME NOT NULL, 
	CONSTRAINT pk_samples PRIMARY KEY (result_id), 
	CONSTRAINT fk_samples_result_id FOREIGN KEY(result_id) REFERENCES results (id) ON DELETE CASCADE
);
INSERT INTO "samples" VALUES(1,X'FDF34864BC42D93ED6FE23158015D93EE9F389525E23D93EBABEA97CAF37D93E50263827DB1CD93E86DE1A691F2FD93E6E99C40BFC33D93E63AE5B987020D93E1A79EF9F3117D93ECB95C8CD4434D93E8598069DBB43D93EE496316E0024D93E','2026-12-31 07:46:25.806830');
INSERT INTO "samples" VALUES(2,X'2E517906A133D93E3A2DD1C47F06D93E4DB407B75514D93E186BA6BA9A28D93E0C8EBE70D60DD93E4E8E0AC60F20D93E90CF5C80E924D93E715937BD6911D93ED21D564C3008D93EF0B1DD163225D93E71FA94A69F34D93EA6E3BC71F714D93E','2026-12-31 07:46:25.896117');
INSERT INTO "samples" VALUES(3,X'DE3954AA4238D93EEAA77C1D190BD93E9DDD9D9AF118D93ED05AD7573A2DD93E172BAA227112D93EF5CE53D1AD24D93E607DD86F8829D93EFE2D58170516D93E41687EF4C90CD93EB259B013D129D93EE7033B794139D93E10C80B739319D93E','2026-12-31 07:46:25.977872');
INSERT INTO "samples" VALUES(4,X'F0C52DA60B3FD93EF61FD5F2D511D93E101C9129B21FD93E17CFD65B0034D93E85F7CEF12F19D93E83F98688712BD93EBCB05B754D30D93E616DEADCC41CD93E473F4A3E8713D93E588DBE2C9630D93EB832A2B90A40D93E9DF3892D5420D93E','2026-12-31 07:46:26.060195');
INSERT INTO "samples" VALUES(5,X'9D3187E51536D93E0047B83DF008D93E6EF02E89C716D93E9CFB99860E2BD93EE22EC5A04710D93E7ED0D1BC8222D93E82962DF05C27D93E56EE7546DB13D93E695C66EFA00AD93E55CCC18DA527D93ED9A9749E1437D93E5CD8A7536917D93E','2026-12-31 07:46:26.144336');
INSERT INTO "samples" VALUES(6,X'C8CB37193948DE3E4EA28ACDFE11DE3E276589C69E22DE3E84E3E7D9F93ADE3E63ADE732D01ADE3E1BD21D06B630DE3EA9B5D5128A36DE3EC0549A031C1FDE3E16AACB860614DE3EC4126A4BE136DE3E8B91E40D6B49DE3E1B71AE1B6123DE3E','2026-12-31 07:46:26.223361');
INSERT INTO "samples" VALUES(7,X'D0AAB3E32B4ADE3E27BCD01AEE13DE3E989BA5258F24DE3E52F130CAEB3CDE3E8B666C11C01CDE3E66B4524DA732DE3E1BD70ABA7B38DE3ECD9FE2280C21DE3E4B6082F5F515DE3EAADC3BF8D238DE3ED9FA0FEC5D4BDE3EED984B875125DE3E','2026-12-31 07:46:26.591092');
INSERT INTO "samples" VALUES(8,X'853F38494837D93E3B98BE7C200AD93E2B796A70F817D93E4EF74264402CD93E2C7403397811D93ECCE19E32B423D93EB9F6F2A08E28D93E91F22B0A0C15D93EA927F742D10BD93E5EA9F941D728D93EAC533D0E4738D93E989A91429A18D93E','2026-12-31 07:46:26.591092');
INSERT INTO "samples" VALUES(39,X'3081195B210F713F','2026-12-31 07:46:35.308468');
INSERT INTO "samples" VALUES(40,X'A20BCCA6DF4CD13E','2026-12-31 07:46:35.308468');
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
	outages INTEGER NOT NULL, follow BOOLEAN DEFAULT 1 NOT NULL, 
	CONSTRAINT fk_schedules_last_job_id FOREIGN KEY(last_job_id) REFERENCES jobs (id) ON DELETE SET NULL
);
INSERT INTO "schedules" VALUES(1,'nightly','default','0 3 * * *','UTC',0,'{"operation": "gemv", "suite": null, "manifest": null, "sources": {}, "tree": {}, "checkout": null, "shapes": [{"m": 64, "n": 64}], "shape_set": null, "dtype": null, "kernels": ["tuned"], "only": [], "metrics": [], "commit": null, "against": null, "project": "default", "testbeds": [], "placement": "each", "priority": "normal", "queue_s": 3600.0, "purpose": null, "backfill": false, "diagnose": false, "sanitizer": true, "diagnose_s": 180.0}','2026-12-31 07:46:28.961630',0,'2027-01-01 03:00:00.000000','2026-12-31 07:46:29.220988',9,0,NULL,1,1);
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
	"default_branch_key" VARCHAR, 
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
INSERT INTO "series" VALUES(9,3,4,'solve','k',0,'{}','time','program','s','lower',NULL,NULL,NULL,NULL,NULL,'2ad63a93632ed1ca570c5a9d39cd9172','solve k  time builder','solve		builder	k','',0);
INSERT INTO "series" VALUES(10,4,1,'train','wall time',0,'{}','time','program','s','lower',NULL,NULL,NULL,NULL,NULL,'4e95f9e92f735aeab9b8d9902f1b8fca','train wall time  time h100','train		h03100	wall time','',0);
INSERT INTO "series" VALUES(11,4,1,'train','GPU energy',0,'{}','energy','program','J','lower',NULL,NULL,NULL,NULL,NULL,'43806b1e2a04e68a4155187af0cf478e','train gpu energy  energy h100','train		h03100	gpu energy','',0);
INSERT INTO "series" VALUES(12,4,1,'train','peak memory',0,'{}','memory','program','bytes','lower',NULL,NULL,NULL,NULL,NULL,'d9cec15a031e0e63cc04dfb3cfd55079','train peak memory  memory h100','train		h03100	peak memory','',0);
INSERT INTO "series" VALUES(13,4,1,'train','GPU time',0,'{}','time','cupti','s','lower',NULL,NULL,NULL,NULL,NULL,'377794ca61bc7189ae7ca64ccd7f77a2','train gpu time  time h100','train		h03100	gpu time','',0);
INSERT INTO "series" VALUES(14,4,1,'train','sgd_update',0,'{}','time','cupti','s','lower',NULL,NULL,NULL,NULL,NULL,'e754088608e1d17a7874af1f1c541a3c','train sgd_update  time h100','train		h03100	sgd_update','',0);
INSERT INTO "series" VALUES(16,5,2,NULL,'after',0,'{}','time','posted','s','lower',NULL,NULL,NULL,NULL,NULL,'b408169aadb4ccaaf0aba6b796f23078',' after  time bench','~	after		bench','',0);
INSERT INTO "series" VALUES(17,2,3,NULL,'k',0,'{}','step','csv','steps/s','higher',NULL,NULL,NULL,NULL,NULL,'0f5158444209888723555b141c376aba',' k  step archive','~	k		archive','',0);
INSERT INTO "series" VALUES(18,6,5,NULL,'held',0,'{}','time','posted','s','lower',NULL,NULL,NULL,NULL,NULL,'a6004b81febdab560a551ff138f37440',' held  time capped','~	held		capped','',0);
CREATE TABLE series_keys (
	"key" VARCHAR NOT NULL, 
	series_id INTEGER NOT NULL, name JSON, 
	CONSTRAINT pk_series_keys PRIMARY KEY ("key"), 
	CONSTRAINT fk_series_keys_series_id FOREIGN KEY(series_id) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "series_keys" VALUES('f6d7f2a876c279cab28a5e08de03116c',1,NULL);
INSERT INTO "series_keys" VALUES('8690c0d2b04dc22bcba2c818016a7fb1',2,NULL);
INSERT INTO "series_keys" VALUES('78d3c1b52cefaa50e225145064e7fd9c',3,NULL);
INSERT INTO "series_keys" VALUES('ddb9b59792d137324ebc6e7a04a597fd',4,'{"operation": null, "kernel": "old-name", "params": {}}');
INSERT INTO "series_keys" VALUES('54094f235a06cadfd47c24162e4431f9',5,NULL);
INSERT INTO "series_keys" VALUES('a1c212a148b3335311160c5bc01ebc98',6,NULL);
INSERT INTO "series_keys" VALUES('b6ecec029ee162bc9161cc63b0d97682',7,NULL);
INSERT INTO "series_keys" VALUES('82b88ccd580482c35fefab093d377c32',4,NULL);
INSERT INTO "series_keys" VALUES('0a6f409a1e5f2077243626bf15713663',8,NULL);
INSERT INTO "series_keys" VALUES('2ad63a93632ed1ca570c5a9d39cd9172',9,NULL);
INSERT INTO "series_keys" VALUES('4e95f9e92f735aeab9b8d9902f1b8fca',10,NULL);
INSERT INTO "series_keys" VALUES('43806b1e2a04e68a4155187af0cf478e',11,NULL);
INSERT INTO "series_keys" VALUES('d9cec15a031e0e63cc04dfb3cfd55079',12,NULL);
INSERT INTO "series_keys" VALUES('377794ca61bc7189ae7ca64ccd7f77a2',13,NULL);
INSERT INTO "series_keys" VALUES('e754088608e1d17a7874af1f1c541a3c',14,NULL);
INSERT INTO "series_keys" VALUES('5266e1a553d1184f6ce346a8512602f3',16,'{"operation": null, "kernel": "before", "params": {}}');
INSERT INTO "series_keys" VALUES('b408169aadb4ccaaf0aba6b796f23078',16,NULL);
INSERT INTO "series_keys" VALUES('0f5158444209888723555b141c376aba',17,NULL);
INSERT INTO "series_keys" VALUES('a6004b81febdab560a551ff138f37440',18,NULL);
CREATE TABLE signals (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	topics JSON NOT NULL, 
	sent_at DATETIME NOT NULL
);
CREATE TABLE silences (
	device_key VARCHAR NOT NULL, 
	subject VARCHAR NOT NULL, 
	CONSTRAINT pk_silences PRIMARY KEY (device_key)
);
INSERT INTO "silences" VALUES('orin','worker bc0d585683fc4902bdb26f6428bda2e2 2026-12-31T07:46:40.769800+00:00');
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
INSERT INTO "source_uses" VALUES('fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44',3);
INSERT INTO "source_uses" VALUES('4fa00d42c0b1d33dfefe3a570f7386f170affef3529d64444b730bb0003afbd3',7);
INSERT INTO "source_uses" VALUES('920205d2e799749355db182ec5b00572e328a649a9d76a0bfc05bbb6546702a4',7);
INSERT INTO "source_uses" VALUES('a8725b3fb3b49b2246053ababd1644920934858ccb3782b0eb80c0e7ba27dc8f',7);
INSERT INTO "source_uses" VALUES('ba6e6b53cc064d62e9c5ecdaee79288b18f014173a28fc68b0de9c7f4a2a889a',7);
INSERT INTO "source_uses" VALUES('fd1c9c355d5bd22a12373b45211f2bcc623965ab6f2746efe2d1af0ace24fbaf',7);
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
INSERT INTO "sources" VALUES('fa610eb713edbdfd825bb2d7bbeb2ff74b5add7524aaf84b2bd001d3acf61b44','[[program]]
name = "solve"
command = "./solve"
');
INSERT INTO "sources" VALUES('4fa00d42c0b1d33dfefe3a570f7386f170affef3529d64444b730bb0003afbd3','import torch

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
INSERT INTO "sources" VALUES('920205d2e799749355db182ec5b00572e328a649a9d76a0bfc05bbb6546702a4','# Every key that a manifest may have. It is planned, and never compiled.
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
	"constraints" VARCHAR NOT NULL, 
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
INSERT INTO "tasks" VALUES(1,1,'succeeded',1,'{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}',NULL,NULL,1,'f08a738cccb64fd2b13c74a913e4e6ee','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','627c4507b0ed4759b9bd25cc0ac6071a','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','Done.',NULL,1,'2026-12-31 07:46:25.735681','2026-12-31 07:46:25.813185');
INSERT INTO "tasks" VALUES(2,2,'succeeded',1,'{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}',NULL,NULL,1,'88b27a3e37d1456e822cac1ab527e82f','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','627c4507b0ed4759b9bd25cc0ac6071a','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','Done.',NULL,2,'2026-12-31 07:46:25.878310','2026-12-31 07:46:25.896934');
INSERT INTO "tasks" VALUES(3,3,'succeeded',1,'{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}',NULL,NULL,1,'4232ef09840f48dc8b830e746f2b7ebd','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','627c4507b0ed4759b9bd25cc0ac6071a','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','Done.',NULL,3,'2026-12-31 07:46:25.952968','2026-12-31 07:46:25.979168');
INSERT INTO "tasks" VALUES(4,4,'succeeded',1,'{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}',NULL,NULL,1,'01f76e0dcf68443a9c799d61f911f5db','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','627c4507b0ed4759b9bd25cc0ac6071a','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','Done.',NULL,4,'2026-12-31 07:46:26.038810','2026-12-31 07:46:26.061227');
INSERT INTO "tasks" VALUES(5,5,'succeeded',1,'{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}',NULL,NULL,1,'566227d93bd240e3b3317df8e7ab0a38','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','627c4507b0ed4759b9bd25cc0ac6071a','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','Done.',NULL,5,'2026-12-31 07:46:26.126758','2026-12-31 07:46:26.145169');
INSERT INTO "tasks" VALUES(6,6,'succeeded',1,'{"project":"default","backends":["cuda"],"host_code":false,"selectors":[],"testbed":null,"follows_gpu":true}',NULL,NULL,1,'4d9d431c2e194d2d883690e4790b12e4','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','627c4507b0ed4759b9bd25cc0ac6071a','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','Done.',NULL,6,'2026-12-31 07:46:26.207087','2026-12-31 07:46:26.224263');
INSERT INTO "tasks" VALUES(7,7,'succeeded',0,'{"project":"default","backends":["cuda"],"host_code":false,"selectors":["h100"],"testbed":null,"follows_gpu":false}',NULL,NULL,1,'2657149f9c3c4561811274e32ef729c5','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','627c4507b0ed4759b9bd25cc0ac6071a','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','Done.',NULL,7,'2026-12-31 07:46:26.545710','2026-12-31 07:46:26.592063');
INSERT INTO "tasks" VALUES(8,8,'failed',1,'{"project":"default","backends":["cpu","cuda"],"host_code":false,"selectors":[],"testbed":"h100","follows_gpu":true}',3600.0,'2026-12-31 08:46:29.021245',1,'99368fc7f45f4cac8cd9af1d112aaede','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','f9fec36ce6094910bcc9351e6c66af5f','GPU-h100','h100',NULL,'{}','','','the disk is full',NULL,'2026-12-31 07:46:29.048661','2026-12-31 07:46:29.062159');
INSERT INTO "tasks" VALUES(9,9,'succeeded',1,'{"project":"default","backends":["cpu","cuda"],"host_code":false,"selectors":[],"testbed":"h100","follows_gpu":true}',3600.0,'2026-12-31 08:46:29.217795',1,'8870006dbaa04225b0961714adc3560b','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','f9fec36ce6094910bcc9351e6c66af5f','GPU-h100','h100',NULL,'{"done": 0, "total": 0}','','',NULL,15,'2026-12-31 07:46:29.266360','2026-12-31 07:46:29.298311');
INSERT INTO "tasks" VALUES(10,10,'succeeded',1,'{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":[],"testbed":null,"follows_gpu":true}',3600.0,'2026-12-31 08:46:29.832383',1,'eac8bead8582403db1cc5a5015eb4567','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','40d665af9e73426da0ce78680631a0ca','GPU-builder','builder',NULL,'{"done": 0, "total": 0}','','',NULL,16,'2026-12-31 07:46:30.807169','2026-12-31 07:46:30.821301');
INSERT INTO "tasks" VALUES(11,11,'succeeded',1,'{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":[],"testbed":null,"follows_gpu":true}',3600.0,'2026-12-31 08:46:29.840346',1,'77cb0ebb50b54545bdd340c8988d541d','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','40d665af9e73426da0ce78680631a0ca','GPU-builder','builder',NULL,'{"done": 0, "total": 0}','','',NULL,17,'2026-12-31 07:46:30.895086','2026-12-31 07:46:30.912122');
INSERT INTO "tasks" VALUES(12,12,'succeeded',1,'{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":[],"testbed":null,"follows_gpu":true}',3600.0,'2026-12-31 08:46:29.843321',1,'f04bdacee9fb4df98f8d7254e263660e','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','40d665af9e73426da0ce78680631a0ca','GPU-builder','builder',NULL,'{"done": 0, "total": 0}','','',NULL,18,'2026-12-31 07:46:30.993142','2026-12-31 07:46:31.005521');
INSERT INTO "tasks" VALUES(13,13,'succeeded',1,'{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":[],"testbed":null,"follows_gpu":true}',3600.0,'2026-12-31 08:46:30.752894',1,'67f72b4f8f564d3b8719a61a7c96beba','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','40d665af9e73426da0ce78680631a0ca','GPU-builder','builder',NULL,'{"done": 0, "total": 0}','','',NULL,19,'2026-12-31 07:46:31.082364','2026-12-31 07:46:31.097444');
INSERT INTO "tasks" VALUES(14,14,'succeeded',0,'{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":["builder"],"testbed":null,"follows_gpu":false}',NULL,NULL,1,'fdee81c04a98491eb580285d90fea9bf','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','40d665af9e73426da0ce78680631a0ca','GPU-builder','builder',NULL,'{"done": 0, "total": 0}','','',NULL,20,'2026-12-31 07:46:31.378704','2026-12-31 07:46:31.401255');
INSERT INTO "tasks" VALUES(15,15,'succeeded',2,'{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":["builder"],"testbed":null,"follows_gpu":true}',3600.0,'2026-12-31 08:46:32.578006',1,'1b7f5a52bba743198221d8d50404aa01','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','40d665af9e73426da0ce78680631a0ca','GPU-builder','builder',NULL,'{"done": 0, "total": 0}','','',NULL,21,'2026-12-31 07:46:32.619002','2026-12-31 07:46:32.633504');
INSERT INTO "tasks" VALUES(16,16,'succeeded',2,'{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":["builder"],"testbed":null,"follows_gpu":true}',3600.0,'2026-12-31 08:46:32.758998',1,'f6978f555f51455fb6349947c4fa39ae','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','40d665af9e73426da0ce78680631a0ca','GPU-builder','builder',NULL,'{"done": 0, "total": 0}','','',NULL,22,'2026-12-31 07:46:32.777744','2026-12-31 07:46:32.792896');
INSERT INTO "tasks" VALUES(17,17,'succeeded',1,'{"project":"solver","backends":["cpu","cuda"],"host_code":true,"selectors":[],"testbed":"builder","follows_gpu":true}',3600.0,'2026-12-31 08:46:34.919572',1,'08a672e89c574fb39d643e7361ef2d18','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1','40d665af9e73426da0ce78680631a0ca','GPU-builder','builder',NULL,'{"done": 0, "total": 0}','','',NULL,23,'2026-12-31 07:46:35.078662','2026-12-31 07:46:35.096520');
INSERT INTO "tasks" VALUES(18,18,'queued',2,'{"project":"every-key","backends":["cuda"],"host_code":true,"selectors":[],"testbed":null,"follows_gpu":true}',NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,'{}','','',NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES(19,19,'queued',1,'{"project":"default","backends":["cpu","cuda"],"host_code":false,"selectors":["h100"],"testbed":null,"follows_gpu":true}',NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,'{}','','',NULL,NULL,NULL,NULL);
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
INSERT INTO "testbeds" VALUES(1,'h100','cuda','H100','GPU-h100','{"read_gb_per_s": 3000.0, "copy_gb_per_s": 2800.0, "peak_gflops": {"f32": 50000.0}, "tensor_peak_gflops": {}, "launch_floor_s": null}','2026-12-31 07:46:25.638310');
INSERT INTO "testbeds" VALUES(2,'bench',NULL,NULL,NULL,NULL,'2026-12-31 07:46:27.175600');
INSERT INTO "testbeds" VALUES(3,'archive',NULL,NULL,NULL,NULL,'2026-12-31 07:46:28.805992');
INSERT INTO "testbeds" VALUES(4,'builder','cuda','H100','GPU-builder',NULL,'2026-12-31 07:46:30.789508');
INSERT INTO "testbeds" VALUES(5,'capped',NULL,NULL,NULL,NULL,'2026-12-31 07:46:35.504563');
INSERT INTO "testbeds" VALUES(6,'orin-15w','cuda','Orin','orin',NULL,'2026-12-31 07:46:40.721378');
INSERT INTO "testbeds" VALUES(7,'orin-maxn','cuda','Orin','orin',NULL,'2026-12-31 07:46:40.767022');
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
INSERT INTO "tokens" VALUES(1,'ci','da96223d1a92b2ee52e4a9772c3fb0f722768efa0b9b830580a4311caea4b95c','submit',NULL,0,'2026-12-31 07:46:25.453780','2026-12-31 07:46:25.475972',NULL);
CREATE TABLE trend_queue (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	run_id BIGINT, 
	series_id BIGINT
, project_id BIGINT);
INSERT INTO "trend_queue" VALUES(36,NULL,NULL,1);
INSERT INTO "trend_queue" VALUES(37,NULL,NULL,2);
INSERT INTO "trend_queue" VALUES(38,NULL,NULL,3);
INSERT INTO "trend_queue" VALUES(39,NULL,NULL,4);
INSERT INTO "trend_queue" VALUES(40,NULL,NULL,5);
INSERT INTO "trend_queue" VALUES(41,NULL,NULL,6);
INSERT INTO "trend_queue" VALUES(42,29,NULL,NULL);
CREATE TABLE trends (
	series_id INTEGER NOT NULL, 
	through_id BIGINT NOT NULL, 
	result_id BIGINT NOT NULL, 
	position BIGINT NOT NULL, 
	started_us BIGINT NOT NULL, 
	time_s FLOAT NOT NULL, 
	status VARCHAR NOT NULL, 
	value FLOAT, 
	source_hash VARCHAR, 
	vs_baseline FLOAT, 
	share FLOAT, 
	first_s FLOAT, 
	settled_s FLOAT, 
	level FLOAT, 
	margin FLOAT NOT NULL, 
	odd_s FLOAT, 
	odd FLOAT, 
	past BLOB NOT NULL, 
	points BLOB NOT NULL, tail BLOB, share_caveat VARCHAR, 
	CONSTRAINT pk_trends PRIMARY KEY (series_id), 
	CONSTRAINT fk_trends_series_id FOREIGN KEY(series_id) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "trends" VALUES(1,6,6,1740823500000000,1798703186207087,1740823500.0,'ok',7.19948073583594735447e-06,'f2837f97592e20cadd722104568186a1decc733ef6ac378bff3cedc098108871',NULL,4.87518757747514852596e-02,1740823200.0,1740823500.0,-1.18415016545658229323e+01,4.36167332190062501801e-03,NULL,NULL,X'000000F3B6F0D941126440C1',X'0101BBC70B4ED9AE27C07B826FBAAD0B28C0B8256E48E00C28C0AA9B7A39820C28C063C28E8CF80B28C0F2D0A462AE0C28C0BBC70B4ED9AE27C0',X'00E873FC442F0600F3620C958430D93E006F0700452F0600C6B9611C7421D93E00F69A03452F0600F83F27691226D93E007D2E07452F0600575F4A80D62CD93E0004C20A452F06004DDDE435E723D93E008B550E452F0600F6AF1C326232DE3E',NULL);
INSERT INTO "trends" VALUES(2,18,18,1740823380000000,1798703188151446,1740823380.0,'unchecked',0.002002,NULL,4.99500499500499517413e-01,NULL,1740823200.0,1740823380.0,-6.21410822338054,0.0,NULL,NULL,X'',X'030362B8B039C2DB18C076E5A42F3FDB18C09FBF5B36BCDA18C062B8B039C2DB18C076E5A42F3FDB18C09FBF5B36BCDA18C0',X'00E873FC442F0600FCA9F1D24D62603F006F0700452F0600BAC0E5B16664603F007D2E07452F060077D7D9907F66603F',NULL);
INSERT INTO "trends" VALUES(3,19,19,1740823380000000,1798703188151446,1740823380.0,'unchecked',0.001,NULL,1.0,NULL,1740823200.0,1740823380.0,-6.9077552789821368151e+00,0.0,NULL,NULL,X'',X'0404A0FF8F998AA11BC0A0FF8F998AA11BC0A0FF8F998AA11BC0A0FF8F998AA11BC0A0FF8F998AA11BC0A0FF8F998AA11BC0A0FF8F998AA11BC0A0FF8F998AA11BC0',X'00E873FC442F0600FCA9F1D24D62503F006F0700452F0600FCA9F1D24D62503F00F69A03452F0600FCA9F1D24D62503F007D2E07452F0600FCA9F1D24D62503F',NULL);
INSERT INTO "trends" VALUES(4,20,20,1740823380000000,1798703188151446,1740823380.0,'unchecked',0.005,NULL,0.2,NULL,1740823260.0,1740823380.0,-5.29831736654803631125e+00,0.0,NULL,NULL,X'',X'0303539C941B7A3115C0539C941B7A3115C0539C941B7A3115C0539C941B7A3115C0539C941B7A3115C0539C941B7A3115C0',X'006F0700452F06007B14AE47E17A743F00F69A03452F06007B14AE47E17A743F007D2E07452F06007B14AE47E17A743F',NULL);
INSERT INTO "trends" VALUES(5,22,22,1798703188670563,1798703188670563,1.79870318867056298252e+09,'unchecked',3.5,NULL,NULL,NULL,1.79870318867056298252e+09,1.79870318867056298252e+09,1.25276296849536805666e+00,0.0,NULL,NULL,X'',X'0101603DB52E510BF43F603DB52E510BF43F',X'63F89D38E96306000000000000000C40',NULL);
INSERT INTO "trends" VALUES(6,23,23,1740823200000000,1740823200000000,1740823200.0,'unchecked',4.15e-05,NULL,NULL,NULL,1740823200.0,1740823200.0,-1.00898171307276207642e+01,0.0,NULL,NULL,X'',X'0101FE30CE82FC2D24C0FE30CE82FC2D24C0',X'00E873FC442F060013F06B2409C2053F',NULL);
INSERT INTO "trends" VALUES(7,24,24,1740823200000000,1740823200000000,1740823200.0,'unchecked',0.00016,NULL,NULL,NULL,1740823200.0,1740823200.0,-8.74033674273044702829e+00,0.0,NULL,NULL,X'',X'0101DF1BE46A0D7B21C0DF1BE46A0D7B21C0',X'00E873FC442F0600F168E388B5F8243F',NULL);
INSERT INTO "trends" VALUES(8,25,25,1798703189266360,1798703189266360,1798703189.26636,'unchecked',0.001,NULL,NULL,NULL,1798703189.26636,1798703189.26636,-6.9077552789821368151e+00,0.0,NULL,NULL,X'',X'0101A0FF8F998AA11BC0A0FF8F998AA11BC0',X'B80FA738E9630600FCA9F1D24D62503F',NULL);
INSERT INTO "trends" VALUES(9,35,35,1798703189000005,1798703195078662,1.79870318900000500678e+09,'unchecked',1.2,NULL,NULL,NULL,1798703189.0,1.79870318900000500678e+09,1.82321556793954592246e-01,0.0,NULL,NULL,X'0D00401582CDDA4100000000',X'03037596E4115056C73F7596E4115056C73F7596E4115056C73F0000000000000000000000000000000000000000000000007596E4115056C73F7596E4115056C73F7596E4115056C73F',X'40FFA238E9630600000000000000F03F41FFA238E9630600000000000000F03F42FFA238E9630600000000000000F03F43FFA238E9630600333333333333F33F44FFA238E9630600333333333333F33F45FFA238E9630600333333333333F33F',NULL);
INSERT INTO "trends" VALUES(10,36,36,1798703195296790,1798703195296790,1798703195.29679,'unchecked',5.15548,'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10',NULL,NULL,1798703195.29679,1798703195.29679,1.64006022661618833247e+00,0.0,NULL,NULL,X'',X'01010D97CCCAAF3DFA3F0D97CCCAAF3DFA3F',X'16140339E963060073BA2C26369F1440',NULL);
INSERT INTO "trends" VALUES(11,37,37,1798703195296790,1798703195296790,1798703195.29679,'unchecked',6.18300000000002910379e+02,'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10',NULL,NULL,1798703195.29679,1798703195.29679,6.4269737765645276184e+00,0.0,NULL,NULL,X'',X'010185601A9D38B5194085601A9D38B51940',X'16140339E96306008066666666528340',NULL);
INSERT INTO "trends" VALUES(12,38,38,1798703195296790,1798703195296790,1798703195.29679,'unchecked',1819082752.0,'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10',NULL,NULL,1798703195.29679,1798703195.29679,2.13215982285757092999e+01,0.0,NULL,NULL,X'',X'0101282FF24254523540282FF24254523540',X'16140339E963060000000000401BDB41',NULL);
INSERT INTO "trends" VALUES(13,39,39,1798703195296790,1798703195296790,1798703195.29679,'unchecked',0.00416482,'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10',NULL,NULL,1798703195.29679,1798703195.29679,-5.48108222158414,0.0,NULL,NULL,X'',X'01014A9061D1A0EC15C04A9061D1A0EC15C0',X'16140339E96306003081195B210F713F',NULL);
INSERT INTO "trends" VALUES(14,40,40,1798703195296790,1798703195296790,1798703195.29679,'unchecked',4.12471e-06,'edc5ddec4e434e85d3c0e335f8c78756c881de18f04707bb8e47fbfa8710ee10',NULL,NULL,1798703195.29679,1798703195.29679,-1.23985148436793064514e+01,0.0,NULL,NULL,X'',X'0101772539230ACC28C0772539230ACC28C0',X'16140339E9630600A20BCCA6DF4CD13E',NULL);
INSERT INTO "trends" VALUES(16,42,42,1798703195372613,1798703195372613,1.7987031953726129532e+09,'unchecked',1.0,NULL,NULL,NULL,1.79870319533786702159e+09,1.7987031953726129532e+09,0.0,0.0,NULL,NULL,X'',X'02020000000000000000000000000000000000000000000000000000000000000000',X'8BB40339E9630600000000000000F03F453C0439E9630600000000000000F03F',NULL);
INSERT INTO "trends" VALUES(17,43,43,1740823200000000,1740823200000000,1740823200.0,'unchecked',2.0,NULL,NULL,NULL,1740823200.0,1740823200.0,6.93147180559945286226e-01,0.0,NULL,NULL,X'',X'0101EF39FAFE422EE63FEF39FAFE422EE63F',X'00E873FC442F06000000000000000040',NULL);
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
INSERT INTO "triage" VALUES(1,1,'2026-12-31 07:46:27.110937','acknowledged','Looking into it.','admin');
INSERT INTO "triage" VALUES(2,2,'2026-12-31 07:46:28.361259','fixed','Closed itself: the kernel works again at 77de68daec.',NULL);
INSERT INTO "triage" VALUES(3,3,'2026-12-31 07:46:33.834177','open','Bisected: 311886beef is the first bad commit.',NULL);
CREATE TABLE unfit_cards (
	testbed_id INTEGER NOT NULL, 
	device_uuid VARCHAR NOT NULL, 
	project VARCHAR NOT NULL, 
	reason VARCHAR NOT NULL, 
	since DATETIME NOT NULL, 
	last_unfit_at DATETIME NOT NULL, 
	recovered BOOLEAN NOT NULL, 
	announced BOOLEAN NOT NULL, 
	CONSTRAINT pk_unfit_cards PRIMARY KEY (testbed_id, device_uuid), 
	CONSTRAINT fk_unfit_cards_testbed_id FOREIGN KEY(testbed_id) REFERENCES testbeds (id) ON DELETE CASCADE
);
INSERT INTO "unfit_cards" VALUES(5,'','capped','the GPU was unfit to measure, throttled to 345 of 1,980 MHz (power cap)','2026-12-31 07:46:35.505587','2026-12-31 07:46:35.506435',0,1);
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
INSERT INTO "workers" VALUES('f9fec36ce6094910bcc9351e6c66af5f','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1',NULL,1,'h100','[]','cuda','GPU-h100','{"backend": "cuda", "model": "H100", "uuid": "GPU-h100", "index": null, "sm": 90, "memory_bytes": null, "power_mode": null, "integrated": false}','box','0','{"backend": "cuda", "arch": "sm_90", "model": "H100", "host": "box"}',0,'{}',NULL,0,'2026-12-31 07:46:28.995923','2026-12-31 07:47:28.995927','2026-12-31 07:46:29.399613');
INSERT INTO "workers" VALUES('40d665af9e73426da0ce78680631a0ca','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1',NULL,4,'builder','[]','cuda','GPU-builder','{"backend": "cuda", "model": "H100", "uuid": "GPU-builder", "index": null, "sm": 90, "memory_bytes": null, "power_mode": null, "integrated": false}','box','0','{"backend": "cuda", "arch": "sm_90", "model": "H100", "host": "box"}',1,'{}',NULL,0,'2026-12-31 07:46:30.791633','2026-12-31 07:47:30.791635','2026-12-31 07:46:35.142874');
INSERT INTO "workers" VALUES('bc0d585683fc4902bdb26f6428bda2e2','901d2530ff01176e7fc4a669cc3f8e59f3f8488c24fc2a202b68dec87a299ed1',NULL,7,'orin-maxn','["orin-15w"]','cuda','orin','{"backend": "cuda", "model": "Orin", "uuid": "orin", "index": null, "sm": 87, "memory_bytes": null, "power_mode": "MAXN", "integrated": false}','box','0','{"backend": "cuda", "arch": "sm_87", "model": "Orin", "host": "box", "power_mode": "MAXN"}',0,'{}',NULL,0,'2026-12-31 07:46:40.769800','2026-12-31 07:46:41.169802','2026-12-31 07:46:41.698032');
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
CREATE INDEX ix_results_history ON results (series_id, "branch_key", position, started_us, id);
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
CREATE INDEX ix_runs_project_id_branch_key_position ON runs (project_id, branch_key, position);
CREATE INDEX ix_beliefs_overdue_at ON beliefs (overdue_at);
CREATE INDEX ix_imports_project_id ON imports (project_id);
CREATE INDEX ix_imported_runs_import_id ON imported_runs (import_id);
CREATE INDEX ix_trend_queue_series_id ON trend_queue (series_id);
CREATE INDEX ix_merges_series_id ON merges (series_id);
CREATE INDEX ix_chosen_commits_job_id ON chosen_commits (job_id);
CREATE INDEX ix_chosen_commits_retry_at ON chosen_commits (retry_at);
CREATE INDEX ix_chosen_commits_state ON chosen_commits (state);
CREATE INDEX ix_bisections_repository_id ON bisections (repository_id);
CREATE INDEX ix_bisections_state ON bisections (state);
CREATE INDEX ix_regressions_held_until ON regressions (held_until);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('detection_queue',30);
INSERT INTO "sqlite_sequence" VALUES('trend_queue',42);
INSERT INTO "sqlite_sequence" VALUES('tokens',1);
INSERT INTO "sqlite_sequence" VALUES('channels',1);
INSERT INTO "sqlite_sequence" VALUES('deliveries',12);
INSERT INTO "sqlite_sequence" VALUES('testbeds',7);
INSERT INTO "sqlite_sequence" VALUES('projects',7);
INSERT INTO "sqlite_sequence" VALUES('jobs',19);
INSERT INTO "sqlite_sequence" VALUES('tasks',19);
INSERT INTO "sqlite_sequence" VALUES('runs',29);
INSERT INTO "sqlite_sequence" VALUES('series',18);
INSERT INTO "sqlite_sequence" VALUES('results',45);
INSERT INTO "sqlite_sequence" VALUES('changes',3);
INSERT INTO "sqlite_sequence" VALUES('regressions',3);
INSERT INTO "sqlite_sequence" VALUES('imports',2);
INSERT INTO "sqlite_sequence" VALUES('notes',1);
INSERT INTO "sqlite_sequence" VALUES('rules',1);
INSERT INTO "sqlite_sequence" VALUES('schedules',1);
INSERT INTO "sqlite_sequence" VALUES('repositories',1);
INSERT INTO "sqlite_sequence" VALUES('chosen_commits',5);
INSERT INTO "sqlite_sequence" VALUES('import_mappings',1);
INSERT INTO "sqlite_sequence" VALUES('mode_changes',1);
COMMIT;
