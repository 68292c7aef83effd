BEGIN TRANSACTION;
CREATE TABLE address (
	address VARCHAR NOT NULL, 
	player_id INTEGER NOT NULL, 
	registered BOOLEAN NOT NULL, 
	bouncing_since DATETIME, 
	CONSTRAINT pk_address PRIMARY KEY (address), 
	CONSTRAINT fk_address_player_id FOREIGN KEY(player_id) REFERENCES player (id)
);
INSERT INTO "address" VALUES('ann@example.com',1,1,NULL);
INSERT INTO "address" VALUES('ben@example.com',2,1,NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE confirmation (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	orders JSON NOT NULL, 
	game_id INTEGER, 
	prompt INTEGER, 
	held_ticket VARCHAR, 
	sender VARCHAR, 
	answered BOOLEAN NOT NULL, 
	CONSTRAINT pk_confirmation PRIMARY KEY (id), 
	CONSTRAINT fk_confirmation_game_id FOREIGN KEY(game_id) REFERENCES game (id), 
	CONSTRAINT fk_confirmation_player_id FOREIGN KEY(player_id) REFERENCES player (id)
);
CREATE TABLE cursor (
	folder VARCHAR NOT NULL, 
	uid_validity BIGINT NOT NULL, 
	uid BIGINT NOT NULL, 
	CONSTRAINT pk_cursor PRIMARY KEY (folder)
);
CREATE TABLE game (
	id INTEGER NOT NULL, 
	rules VARCHAR NOT NULL, 
	rules_version INTEGER NOT NULL, 
	options JSON NOT NULL, 
	pace_seconds INTEGER, 
	seed VARCHAR NOT NULL, 
	chance_chosen BOOLEAN NOT NULL, 
	seats INTEGER NOT NULL, 
	state VARCHAR NOT NULL, 
	steps INTEGER NOT NULL, 
	turn INTEGER NOT NULL, 
	resigned JSON NOT NULL, 
	status VARCHAR NOT NULL, 
	winners JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	CONSTRAINT pk_game PRIMARY KEY (id)
);
INSERT INTO "game" VALUES(1,'niya',1,'{"garden": "Is-Ir-Cb-Ms-Cs-Ps-Cr-If-Pr-Mr-Mb-Pf-Mf-Cf-Ib-Pb"}',604800,'be7061aa6a980e07343e1a847e04f1b8',1,2,'{"options":{"points":null,"wins":1,"full":"draw","garden":"Is-Ir-Cb-Ms-Cs-Ps-Cr-If-Pr-Mr-Mb-Pf-Mf-Cf-Ib-Pb"},"tiles":["Is","Ir","Cb","Ms","Cs","Ps","Cr","If","Pr","Mr","Mb","Pf","Mf","Cf","Ib","Pb"],"taken":[0],"starter":0,"number":1,"scores":[0,0],"shape":[],"over":false}',1,2,'[]','active','[]','2100-01-08 09:00:00.000000',NULL);
INSERT INTO "game" VALUES(2,'niya',1,'{"garden": "Is-Ir-Cb-Ms-Cs-Ps-Cr-If-Pr-Mr-Mb-Pf-Mf-Cf-Ib-Pb"}',604800,'56f3068c9d48c2bfad0f2ae13578da2d',1,2,'{"options":{"points":null,"wins":1,"full":"draw","garden":"Is-Ir-Cb-Ms-Cs-Ps-Cr-If-Pr-Mr-Mb-Pf-Mf-Cf-Ib-Pb"},"tiles":["Is","Ir","Cb","Ms","Cs","Ps","Cr","If","Pr","Mr","Mb","Pf","Mf","Cf","Ib","Pb"],"taken":[],"starter":0,"number":1,"scores":[0,0],"shape":[],"over":false}',0,1,'[1]','finished','[0]','2100-01-08 09:00:00.000000','2100-01-08 09:00:00.000000');
CREATE TABLE installation (
	id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_installation PRIMARY KEY (id)
);
INSERT INTO "installation" VALUES(1,'2100-01-08 09:00:00.000000');
CREATE TABLE logentry (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	seat INTEGER NOT NULL, 
	"after" INTEGER NOT NULL, 
	logged_at DATETIME NOT NULL, 
	CONSTRAINT pk_logentry PRIMARY KEY (id), 
	CONSTRAINT fk_logentry_game_id FOREIGN KEY(game_id) REFERENCES game (id)
);
INSERT INTO "logentry" VALUES(1,2,'resignation',1,0,'2100-01-08 09:00:00.000000');
CREATE TABLE message (
	id INTEGER NOT NULL, 
	fingerprint VARCHAR NOT NULL, 
	sender VARCHAR, 
	subject VARCHAR NOT NULL, 
	size INTEGER NOT NULL, 
	arrived_at DATETIME NOT NULL, 
	status VARCHAR NOT NULL, 
	reason VARCHAR NOT NULL, 
	trace VARCHAR NOT NULL, 
	started_at DATETIME, 
	deaths INTEGER NOT NULL, 
	died_at DATETIME, 
	CONSTRAINT pk_message PRIMARY KEY (id), 
	CONSTRAINT uq_message_fingerprint UNIQUE (fingerprint)
);
INSERT INTO "message" VALUES(1,'11b69ef72f0ae66b370b9cede32386be9a6deb706140b778a2b800d3b034ca79','ann@example.com','Re: Niya #1: your move, turn 1 against Ben [...]',313,'2100-01-08 09:00:00.000000','done','obeyed','',NULL,0,NULL);
INSERT INTO "message" VALUES(2,'ca638a19d7151ceb468b24e4f4a7a257e3159a5cba91435add3eb734f6dcddd0','ann@example.com','Re: Niya #2: a new game, waiting for Ben [...]',315,'2100-01-08 09:00:00.000000','done','obeyed','',NULL,0,NULL);
CREATE TABLE news (
	id INTEGER NOT NULL, 
	player_id INTEGER, 
	address VARCHAR, 
	game_id INTEGER, 
	item JSON NOT NULL, 
	in_reply_to VARCHAR, 
	is_last_answer BOOLEAN NOT NULL, 
	due_at DATETIME NOT NULL, 
	CONSTRAINT pk_news PRIMARY KEY (id), 
	CONSTRAINT fk_news_game_id FOREIGN KEY(game_id) REFERENCES game (id), 
	CONSTRAINT fk_news_player_id FOREIGN KEY(player_id) REFERENCES player (id)
);
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	code VARCHAR NOT NULL, 
	player_id INTEGER, 
	game_id INTEGER, 
	notice VARCHAR NOT NULL, 
	waiting_since DATETIME NOT NULL, 
	status VARCHAR NOT NULL, 
	due_at DATETIME NOT NULL, 
	attempts INTEGER NOT NULL, 
	reason VARCHAR NOT NULL, 
	sent_at DATETIME, 
	started_clock BOOLEAN NOT NULL, 
	wording VARCHAR NOT NULL, 
	CONSTRAINT pk_outbox PRIMARY KEY (id), 
	CONSTRAINT fk_outbox_game_id FOREIGN KEY(game_id) REFERENCES game (id), 
	CONSTRAINT fk_outbox_player_id FOREIGN KEY(player_id) REFERENCES player (id), 
	CONSTRAINT uq_outbox_code UNIQUE (code)
);
INSERT INTO "outbox" VALUES(1,'zrgbe4hkjgsg8',1,1,'{"kind":"turn","code":"zrgbe4hkjgsg8","address":"ann@example.com","name":"Ann","items":[{"item":"started","about":""},{"item":"your_turn","about":""}],"board":{"game":1,"rules":"niya","rules_version":1,"players":["Ann","Ben"],"seat":0,"view":{"rows":[[{"name":"a1","plant":"iris","symbol":"sun","token":null,"winning":false},{"name":"b1","plant":"iris","symbol":"rain","token":null,"winning":false},{"name":"c1","plant":"cherry","symbol":"bird","token":null,"winning":false},{"name":"d1","plant":"maple","symbol":"sun","token":null,"winning":false}],[{"name":"a2","plant":"cherry","symbol":"sun","token":null,"winning":false},{"name":"b2","plant":"pine","symbol":"sun","token":null,"winning":false},{"name":"c2","plant":"cherry","symbol":"rain","token":null,"winning":false},{"name":"d2","plant":"iris","symbol":"flag","token":null,"winning":false}],[{"name":"a3","plant":"pine","symbol":"rain","token":null,"winning":false},{"name":"b3","plant":"maple","symbol":"rain","token":null,"winning":false},{"name":"c3","plant":"maple","symbol":"bird","token":null,"winning":false},{"name":"d3","plant":"pine","symbol":"flag","token":null,"winning":false}],[{"name":"a4","plant":"maple","symbol":"flag","token":null,"winning":false},{"name":"b4","plant":"cherry","symbol":"flag","token":null,"winning":false},{"name":"c4","plant":"iris","symbol":"bird","token":null,"winning":false},{"name":"d4","plant":"pine","symbol":"bird","token":null,"winning":false}]],"last":null,"number":1,"scores":[0,0],"points":null,"wins":1,"full":"draw"},"turn":1,"to_move":[0],"legal":["a1","a2","a3","a4","b1","b4","c1","c4","d1","d2","d3","d4"],"resigned":[],"pace_seconds":604800,"seed_hash":null,"ending":null,"has_played":false,"news":[],"history":[],"history_is_whole":true},"games":[],"in_reply_to":null,"unsubscribe_code":"k9y3brasf78az"}','2100-01-08 09:00:00.000000','sent','2100-01-08 09:00:00.000000',1,'','2100-01-08 09:00:00.000000',1,'');
INSERT INTO "outbox" VALUES(2,'drbg2p168kkjf',2,1,'{"kind":"info","code":"drbg2p168kkjf","address":"ben@example.com","name":"Ben","items":[{"item":"started","about":""}],"board":{"game":1,"rules":"niya","rules_version":1,"players":["Ann","Ben"],"seat":1,"view":{"rows":[[{"name":"a1","plant":"iris","symbol":"sun","token":null,"winning":false},{"name":"b1","plant":"iris","symbol":"rain","token":null,"winning":false},{"name":"c1","plant":"cherry","symbol":"bird","token":null,"winning":false},{"name":"d1","plant":"maple","symbol":"sun","token":null,"winning":false}],[{"name":"a2","plant":"cherry","symbol":"sun","token":null,"winning":false},{"name":"b2","plant":"pine","symbol":"sun","token":null,"winning":false},{"name":"c2","plant":"cherry","symbol":"rain","token":null,"winning":false},{"name":"d2","plant":"iris","symbol":"flag","token":null,"winning":false}],[{"name":"a3","plant":"pine","symbol":"rain","token":null,"winning":false},{"name":"b3","plant":"maple","symbol":"rain","token":null,"winning":false},{"name":"c3","plant":"maple","symbol":"bird","token":null,"winning":false},{"name":"d3","plant":"pine","symbol":"flag","token":null,"winning":false}],[{"name":"a4","plant":"maple","symbol":"flag","token":null,"winning":false},{"name":"b4","plant":"cherry","symbol":"flag","token":null,"winning":false},{"name":"c4","plant":"iris","symbol":"bird","token":null,"winning":false},{"name":"d4","plant":"pine","symbol":"bird","token":null,"winning":false}]],"last":null,"number":1,"scores":[0,0],"points":null,"wins":1,"full":"draw"},"turn":1,"to_move":[0],"legal":[],"resigned":[],"pace_seconds":604800,"seed_hash":null,"ending":null,"has_played":false,"news":[],"history":[],"history_is_whole":true},"games":[],"in_reply_to":null,"unsubscribe_code":"w56nj9bqv1b4y"}','2100-01-08 09:00:00.000000','sent','2100-01-08 09:00:00.000000',1,'','2100-01-08 09:00:00.000000',0,'');
INSERT INTO "outbox" VALUES(3,'aab53eh50eh1b',1,1,'{"kind":"receipt","code":"aab53eh50eh1b","address":"ann@example.com","name":"Ann","items":[{"item":"moved","steps":["a1"],"events":[{"kind":"took","seat":0,"facts":{"cell":"a1","plant":"iris","symbol":"sun"},"only_for":null}],"ends_turn":true,"by_operator":false}],"board":{"game":1,"rules":"niya","rules_version":1,"players":["Ann","Ben"],"seat":0,"view":{"rows":[[{"name":"a1","plant":"iris","symbol":"sun","token":0,"winning":false},{"name":"b1","plant":"iris","symbol":"rain","token":null,"winning":false},{"name":"c1","plant":"cherry","symbol":"bird","token":null,"winning":false},{"name":"d1","plant":"maple","symbol":"sun","token":null,"winning":false}],[{"name":"a2","plant":"cherry","symbol":"sun","token":null,"winning":false},{"name":"b2","plant":"pine","symbol":"sun","token":null,"winning":false},{"name":"c2","plant":"cherry","symbol":"rain","token":null,"winning":false},{"name":"d2","plant":"iris","symbol":"flag","token":null,"winning":false}],[{"name":"a3","plant":"pine","symbol":"rain","token":null,"winning":false},{"name":"b3","plant":"maple","symbol":"rain","token":null,"winning":false},{"name":"c3","plant":"maple","symbol":"bird","token":null,"winning":false},{"name":"d3","plant":"pine","symbol":"flag","token":null,"winning":false}],[{"name":"a4","plant":"maple","symbol":"flag","token":null,"winning":false},{"name":"b4","plant":"cherry","symbol":"flag","token":null,"winning":false},{"name":"c4","plant":"iris","symbol":"bird","token":null,"winning":false},{"name":"d4","plant":"pine","symbol":"bird","token":null,"winning":false}]],"last":{"name":"a1","plant":"iris","symbol":"sun","token":0,"winning":false},"number":1,"scores":[0,0],"points":null,"wins":1,"full":"draw"},"turn":2,"to_move":[1],"legal":[],"resigned":[],"pace_seconds":604800,"seed_hash":null,"ending":null,"has_played":true,"news":[],"history":[],"history_is_whole":true},"games":[],"in_reply_to":"<97122e994f64432487f8b15f7e9309a4@example.com>","unsubscribe_code":"k9y3brasf78az"}','2100-01-08 09:00:00.000000','sent','2100-01-08 09:00:00.000000',1,'','2100-01-08 09:00:00.000000',0,'');
INSERT INTO "outbox" VALUES(4,'tck546xjsjwt7',2,1,'{"kind":"turn","code":"tck546xjsjwt7","address":"ben@example.com","name":"Ben","items":[{"item":"your_turn","about":""}],"board":{"game":1,"rules":"niya","rules_version":1,"players":["Ann","Ben"],"seat":1,"view":{"rows":[[{"name":"a1","plant":"iris","symbol":"sun","token":0,"winning":false},{"name":"b1","plant":"iris","symbol":"rain","token":null,"winning":false},{"name":"c1","plant":"cherry","symbol":"bird","token":null,"winning":false},{"name":"d1","plant":"maple","symbol":"sun","token":null,"winning":false}],[{"name":"a2","plant":"cherry","symbol":"sun","token":null,"winning":false},{"name":"b2","plant":"pine","symbol":"sun","token":null,"winning":false},{"name":"c2","plant":"cherry","symbol":"rain","token":null,"winning":false},{"name":"d2","plant":"iris","symbol":"flag","token":null,"winning":false}],[{"name":"a3","plant":"pine","symbol":"rain","token":null,"winning":false},{"name":"b3","plant":"maple","symbol":"rain","token":null,"winning":false},{"name":"c3","plant":"maple","symbol":"bird","token":null,"winning":false},{"name":"d3","plant":"pine","symbol":"flag","token":null,"winning":false}],[{"name":"a4","plant":"maple","symbol":"flag","token":null,"winning":false},{"name":"b4","plant":"cherry","symbol":"flag","token":null,"winning":false},{"name":"c4","plant":"iris","symbol":"bird","token":null,"winning":false},{"name":"d4","plant":"pine","symbol":"bird","token":null,"winning":false}]],"last":{"name":"a1","plant":"iris","symbol":"sun","token":0,"winning":false},"number":1,"scores":[0,0],"points":null,"wins":1,"full":"draw"},"turn":2,"to_move":[1],"legal":["a2","b1","b2","c4","d1","d2"],"resigned":[],"pace_seconds":604800,"seed_hash":null,"ending":null,"has_played":false,"news":[{"kind":"took","seat":0,"facts":{"cell":"a1","plant":"iris","symbol":"sun"},"only_for":null}],"history":[],"history_is_whole":true},"games":[],"in_reply_to":null,"unsubscribe_code":"w56nj9bqv1b4y"}','2100-01-08 09:00:00.000000','sent','2100-01-08 09:00:00.000000',1,'','2100-01-08 09:00:00.000000',1,'');
INSERT INTO "outbox" VALUES(5,'xx9y9d5vb7dk1',2,2,'{"kind":"turn","code":"xx9y9d5vb7dk1","address":"ben@example.com","name":"Ben","items":[{"item":"started","about":""},{"item":"your_turn","about":""}],"board":{"game":2,"rules":"niya","rules_version":1,"players":["Ben","Ann"],"seat":0,"view":{"rows":[[{"name":"a1","plant":"iris","symbol":"sun","token":null,"winning":false},{"name":"b1","plant":"iris","symbol":"rain","token":null,"winning":false},{"name":"c1","plant":"cherry","symbol":"bird","token":null,"winning":false},{"name":"d1","plant":"maple","symbol":"sun","token":null,"winning":false}],[{"name":"a2","plant":"cherry","symbol":"sun","token":null,"winning":false},{"name":"b2","plant":"pine","symbol":"sun","token":null,"winning":false},{"name":"c2","plant":"cherry","symbol":"rain","token":null,"winning":false},{"name":"d2","plant":"iris","symbol":"flag","token":null,"winning":false}],[{"name":"a3","plant":"pine","symbol":"rain","token":null,"winning":false},{"name":"b3","plant":"maple","symbol":"rain","token":null,"winning":false},{"name":"c3","plant":"maple","symbol":"bird","token":null,"winning":false},{"name":"d3","plant":"pine","symbol":"flag","token":null,"winning":false}],[{"name":"a4","plant":"maple","symbol":"flag","token":null,"winning":false},{"name":"b4","plant":"cherry","symbol":"flag","token":null,"winning":false},{"name":"c4","plant":"iris","symbol":"bird","token":null,"winning":false},{"name":"d4","plant":"pine","symbol":"bird","token":null,"winning":false}]],"last":null,"number":1,"scores":[0,0],"points":null,"wins":1,"full":"draw"},"turn":1,"to_move":[0],"legal":["a1","a2","a3","a4","b1","b4","c1","c4","d1","d2","d3","d4"],"resigned":[],"pace_seconds":604800,"seed_hash":null,"ending":null,"has_played":false,"news":[],"history":[],"history_is_whole":true},"games":[],"in_reply_to":null,"unsubscribe_code":"w56nj9bqv1b4y"}','2100-01-08 09:00:00.000000','sent','2100-01-08 09:00:00.000000',1,'','2100-01-08 09:00:00.000000',1,'');
INSERT INTO "outbox" VALUES(6,'jj3ge4h6vjjxj',1,2,'{"kind":"info","code":"jj3ge4h6vjjxj","address":"ann@example.com","name":"Ann","items":[{"item":"started","about":""}],"board":{"game":2,"rules":"niya","rules_version":1,"players":["Ben","Ann"],"seat":1,"view":{"rows":[[{"name":"a1","plant":"iris","symbol":"sun","token":null,"winning":false},{"name":"b1","plant":"iris","symbol":"rain","token":null,"winning":false},{"name":"c1","plant":"cherry","symbol":"bird","token":null,"winning":false},{"name":"d1","plant":"maple","symbol":"sun","token":null,"winning":false}],[{"name":"a2","plant":"cherry","symbol":"sun","token":null,"winning":false},{"name":"b2","plant":"pine","symbol":"sun","token":null,"winning":false},{"name":"c2","plant":"cherry","symbol":"rain","token":null,"winning":false},{"name":"d2","plant":"iris","symbol":"flag","token":null,"winning":false}],[{"name":"a3","plant":"pine","symbol":"rain","token":null,"winning":false},{"name":"b3","plant":"maple","symbol":"rain","token":null,"winning":false},{"name":"c3","plant":"maple","symbol":"bird","token":null,"winning":false},{"name":"d3","plant":"pine","symbol":"flag","token":null,"winning":false}],[{"name":"a4","plant":"maple","symbol":"flag","token":null,"winning":false},{"name":"b4","plant":"cherry","symbol":"flag","token":null,"winning":false},{"name":"c4","plant":"iris","symbol":"bird","token":null,"winning":false},{"name":"d4","plant":"pine","symbol":"bird","token":null,"winning":false}]],"last":null,"number":1,"scores":[0,0],"points":null,"wins":1,"full":"draw"},"turn":1,"to_move":[0],"legal":[],"resigned":[],"pace_seconds":604800,"seed_hash":null,"ending":null,"has_played":false,"news":[],"history":[],"history_is_whole":true},"games":[],"in_reply_to":null,"unsubscribe_code":"k9y3brasf78az"}','2100-01-08 09:00:00.000000','sent','2100-01-08 09:00:00.000000',1,'','2100-01-08 09:00:00.000000',0,'');
INSERT INTO "outbox" VALUES(7,'hn6dj4zjg70w1',1,2,'{"kind":"result","code":"hn6dj4zjg70w1","address":"ann@example.com","name":"Ann","items":[{"item":"resigned","about":""},{"item":"finished","about":""}],"board":{"game":2,"rules":"niya","rules_version":1,"players":["Ben","Ann"],"seat":1,"view":{"rows":[[{"name":"a1","plant":"iris","symbol":"sun","token":null,"winning":false},{"name":"b1","plant":"iris","symbol":"rain","token":null,"winning":false},{"name":"c1","plant":"cherry","symbol":"bird","token":null,"winning":false},{"name":"d1","plant":"maple","symbol":"sun","token":null,"winning":false}],[{"name":"a2","plant":"cherry","symbol":"sun","token":null,"winning":false},{"name":"b2","plant":"pine","symbol":"sun","token":null,"winning":false},{"name":"c2","plant":"cherry","symbol":"rain","token":null,"winning":false},{"name":"d2","plant":"iris","symbol":"flag","token":null,"winning":false}],[{"name":"a3","plant":"pine","symbol":"rain","token":null,"winning":false},{"name":"b3","plant":"maple","symbol":"rain","token":null,"winning":false},{"name":"c3","plant":"maple","symbol":"bird","token":null,"winning":false},{"name":"d3","plant":"pine","symbol":"flag","token":null,"winning":false}],[{"name":"a4","plant":"maple","symbol":"flag","token":null,"winning":false},{"name":"b4","plant":"cherry","symbol":"flag","token":null,"winning":false},{"name":"c4","plant":"iris","symbol":"bird","token":null,"winning":false},{"name":"d4","plant":"pine","symbol":"bird","token":null,"winning":false}]],"last":null,"number":1,"scores":[0,0],"points":null,"wins":1,"full":"draw"},"turn":1,"to_move":[],"legal":[],"resigned":[1],"pace_seconds":604800,"seed_hash":null,"ending":{"outcome":{"winners":[0],"ranks":[1,2]},"scores":[0,0],"ended_by":"resignation","seed":"56f3068c9d48c2bfad0f2ae13578da2d"},"has_played":false,"news":[],"history":[],"history_is_whole":true},"games":[],"in_reply_to":"<c3338471e39a4634a566c98005fd15f2@example.com>","unsubscribe_code":"k9y3brasf78az"}','2100-01-08 09:00:00.000000','sent','2100-01-08 09:00:00.000000',1,'','2100-01-08 09:00:00.000000',0,'');
INSERT INTO "outbox" VALUES(8,'1x6a2kf8nprpk',2,2,'{"kind":"result","code":"1x6a2kf8nprpk","address":"ben@example.com","name":"Ben","items":[{"item":"finished","about":""}],"board":{"game":2,"rules":"niya","rules_version":1,"players":["Ben","Ann"],"seat":0,"view":{"rows":[[{"name":"a1","plant":"iris","symbol":"sun","token":null,"winning":false},{"name":"b1","plant":"iris","symbol":"rain","token":null,"winning":false},{"name":"c1","plant":"cherry","symbol":"bird","token":null,"winning":false},{"name":"d1","plant":"maple","symbol":"sun","token":null,"winning":false}],[{"name":"a2","plant":"cherry","symbol":"sun","token":null,"winning":false},{"name":"b2","plant":"pine","symbol":"sun","token":null,"winning":false},{"name":"c2","plant":"cherry","symbol":"rain","token":null,"winning":false},{"name":"d2","plant":"iris","symbol":"flag","token":null,"winning":false}],[{"name":"a3","plant":"pine","symbol":"rain","token":null,"winning":false},{"name":"b3","plant":"maple","symbol":"rain","token":null,"winning":false},{"name":"c3","plant":"maple","symbol":"bird","token":null,"winning":false},{"name":"d3","plant":"pine","symbol":"flag","token":null,"winning":false}],[{"name":"a4","plant":"maple","symbol":"flag","token":null,"winning":false},{"name":"b4","plant":"cherry","symbol":"flag","token":null,"winning":false},{"name":"c4","plant":"iris","symbol":"bird","token":null,"winning":false},{"name":"d4","plant":"pine","symbol":"bird","token":null,"winning":false}]],"last":null,"number":1,"scores":[0,0],"points":null,"wins":1,"full":"draw"},"turn":1,"to_move":[],"legal":[],"resigned":[1],"pace_seconds":604800,"seed_hash":null,"ending":{"outcome":{"winners":[0],"ranks":[1,2]},"scores":[0,0],"ended_by":"resignation","seed":"56f3068c9d48c2bfad0f2ae13578da2d"},"has_played":false,"news":[],"history":[],"history_is_whole":true},"games":[],"in_reply_to":null,"unsubscribe_code":"w56nj9bqv1b4y"}','2100-01-08 09:00:00.000000','sent','2100-01-08 09:00:00.000000',1,'','2100-01-08 09:00:00.000000',0,'');
INSERT INTO "outbox" VALUES(9,'acpwtg4vt3d99',2,1,'{"kind":"reminder","code":"acpwtg4vt3d99","address":"ben@example.com","name":"Ben","items":[{"item":"reminder","prompt":1,"last":false}],"board":{"game":1,"rules":"niya","rules_version":1,"players":["Ann","Ben"],"seat":1,"view":{"rows":[[{"name":"a1","plant":"iris","symbol":"sun","token":0,"winning":false},{"name":"b1","plant":"iris","symbol":"rain","token":null,"winning":false},{"name":"c1","plant":"cherry","symbol":"bird","token":null,"winning":false},{"name":"d1","plant":"maple","symbol":"sun","token":null,"winning":false}],[{"name":"a2","plant":"cherry","symbol":"sun","token":null,"winning":false},{"name":"b2","plant":"pine","symbol":"sun","token":null,"winning":false},{"name":"c2","plant":"cherry","symbol":"rain","token":null,"winning":false},{"name":"d2","plant":"iris","symbol":"flag","token":null,"winning":false}],[{"name":"a3","plant":"pine","symbol":"rain","token":null,"winning":false},{"name":"b3","plant":"maple","symbol":"rain","token":null,"winning":false},{"name":"c3","plant":"maple","symbol":"bird","token":null,"winning":false},{"name":"d3","plant":"pine","symbol":"flag","token":null,"winning":false}],[{"name":"a4","plant":"maple","symbol":"flag","token":null,"winning":false},{"name":"b4","plant":"cherry","symbol":"flag","token":null,"winning":false},{"name":"c4","plant":"iris","symbol":"bird","token":null,"winning":false},{"name":"d4","plant":"pine","symbol":"bird","token":null,"winning":false}]],"last":{"name":"a1","plant":"iris","symbol":"sun","token":0,"winning":false},"number":1,"scores":[0,0],"points":null,"wins":1,"full":"draw"},"turn":2,"to_move":[1],"legal":["a2","b1","b2","c4","d1","d2"],"resigned":[],"pace_seconds":604800,"seed_hash":null,"ending":null,"has_played":false,"news":[{"kind":"took","seat":0,"facts":{"cell":"a1","plant":"iris","symbol":"sun"},"only_for":null}],"history":[],"history_is_whole":true},"games":[],"in_reply_to":null,"unsubscribe_code":"w56nj9bqv1b4y"}','2100-01-12 09:00:00.000000','waiting','2100-01-12 09:01:00.000000',1,'/usr/bin/false ended with status 1: no message',NULL,0,'');
CREATE TABLE player (
	id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	name_key VARCHAR NOT NULL, 
	unsubscribe_code VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	stopped_at DATETIME, 
	CONSTRAINT pk_player PRIMARY KEY (id), 
	CONSTRAINT uq_player_name_key UNIQUE (name_key), 
	CONSTRAINT uq_player_unsubscribe_code UNIQUE (unsubscribe_code)
);
INSERT INTO "player" VALUES(1,'Ann','ann','k9y3brasf78az','2100-01-08 09:00:00.000000',NULL);
INSERT INTO "player" VALUES(2,'Ben','ben','w56nj9bqv1b4y','2100-01-08 09:00:00.000000',NULL);
CREATE TABLE rawmessage (
	message_id INTEGER NOT NULL, 
	raw BLOB NOT NULL, 
	CONSTRAINT pk_rawmessage PRIMARY KEY (message_id), 
	CONSTRAINT fk_rawmessage_message_id FOREIGN KEY(message_id) REFERENCES message (id)
);
INSERT INTO "rawmessage" VALUES(1,X'46726F6D3A20616E6E406578616D706C652E636F6D0A546F3A2067616D6573406578616D706C652E6F72670A4D6573736167652D49443A203C3937313232653939346636343433323438376638623135663765393330396134406578616D706C652E636F6D3E0A5375626A6563743A2052653A204E6979612023313A20796F7572206D6F76652C207475726E203120616761696E73742042656E205B7A7267626534686B6A677367385D0A496E2D5265706C792D546F3A203C7062656D2E7A7267626534686B6A67736738406578616D706C652E6F72673E0A436F6E74656E742D547970653A20746578742F706C61696E3B20636861727365743D227574662D38220A436F6E74656E742D5472616E736665722D456E636F64696E673A20376269740A4D494D452D56657273696F6E3A20312E300A0A61310A');
INSERT INTO "rawmessage" VALUES(2,X'46726F6D3A20616E6E406578616D706C652E636F6D0A546F3A2067616D6573406578616D706C652E6F72670A4D6573736167652D49443A203C6333333338343731653339613436333461353636633938303035666431356632406578616D706C652E636F6D3E0A5375626A6563743A2052653A204E6979612023323A2061206E65772067616D652C2077616974696E6720666F722042656E205B6A6A336765346836766A6A786A5D0A496E2D5265706C792D546F3A203C7062656D2E6A6A336765346836766A6A786A406578616D706C652E6F72673E0A436F6E74656E742D547970653A20746578742F706C61696E3B20636861727365743D227574662D38220A436F6E74656E742D5472616E736665722D456E636F64696E673A20376269740A4D494D452D56657273696F6E3A20312E300A0A72657369676E0A');
CREATE TABLE seat (
	game_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	player_id INTEGER, 
	bot VARCHAR, 
	to_move BOOLEAN NOT NULL, 
	prompt INTEGER NOT NULL, 
	steps_shown INTEGER NOT NULL, 
	news_from INTEGER, 
	bot_due_at DATETIME, 
	seconds_left INTEGER, 
	deadline DATETIME, 
	reminders INTEGER NOT NULL, 
	remind_at DATETIME, 
	grace_used BOOLEAN NOT NULL, 
	held_by INTEGER, 
	CONSTRAINT pk_seat PRIMARY KEY (game_id, number), 
	CONSTRAINT fk_seat_game_id FOREIGN KEY(game_id) REFERENCES game (id), 
	CONSTRAINT fk_seat_held_by FOREIGN KEY(held_by) REFERENCES message (id), 
	CONSTRAINT fk_seat_player_id FOREIGN KEY(player_id) REFERENCES player (id)
);
INSERT INTO "seat" VALUES(1,0,1,NULL,0,2,1,0,NULL,NULL,NULL,0,NULL,0,NULL);
INSERT INTO "seat" VALUES(1,1,2,NULL,1,1,1,NULL,NULL,NULL,'2100-01-15 09:00:00.000000',1,'2100-01-14 05:00:00.000000',0,NULL);
INSERT INTO "seat" VALUES(2,0,2,NULL,0,1,0,NULL,NULL,NULL,NULL,0,NULL,0,NULL);
INSERT INTO "seat" VALUES(2,1,1,'bot',0,1,0,NULL,NULL,NULL,NULL,0,NULL,0,NULL);
CREATE TABLE step (
	game_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	prompt INTEGER NOT NULL, 
	step VARCHAR NOT NULL, 
	secret BOOLEAN NOT NULL, 
	reveal BOOLEAN NOT NULL, 
	ends_turn BOOLEAN NOT NULL, 
	events JSON NOT NULL, 
	played_at DATETIME NOT NULL, 
	CONSTRAINT pk_step PRIMARY KEY (game_id, number), 
	CONSTRAINT fk_step_game_id FOREIGN KEY(game_id) REFERENCES game (id)
);
INSERT INTO "step" VALUES(1,0,0,1,'a1',0,0,1,'[{"kind": "took", "seat": 0, "facts": {"cell": "a1", "plant": "iris", "symbol": "sun"}, "only_for": null}]','2100-01-08 09:00:00.000000');
CREATE TABLE tally (
	cap VARCHAR NOT NULL, 
	times JSON NOT NULL, 
	CONSTRAINT pk_tally PRIMARY KEY (cap)
);
CREATE TABLE ticket (
	code VARCHAR NOT NULL, 
	player_id INTEGER NOT NULL, 
	game_id INTEGER, 
	prompt INTEGER, 
	confirmation_id INTEGER, 
	issued_at DATETIME NOT NULL, 
	retired BOOLEAN NOT NULL, 
	CONSTRAINT pk_ticket PRIMARY KEY (code), 
	CONSTRAINT fk_ticket_confirmation_id FOREIGN KEY(confirmation_id) REFERENCES confirmation (id), 
	CONSTRAINT fk_ticket_game_id FOREIGN KEY(game_id) REFERENCES game (id), 
	CONSTRAINT fk_ticket_player_id FOREIGN KEY(player_id) REFERENCES player (id)
);
INSERT INTO "ticket" VALUES('zrgbe4hkjgsg8',1,1,1,NULL,'2100-01-08 09:00:00.000000',0);
INSERT INTO "ticket" VALUES('drbg2p168kkjf',2,1,0,NULL,'2100-01-08 09:00:00.000000',0);
INSERT INTO "ticket" VALUES('aab53eh50eh1b',1,1,2,NULL,'2100-01-08 09:00:00.000000',0);
INSERT INTO "ticket" VALUES('tck546xjsjwt7',2,1,1,NULL,'2100-01-08 09:00:00.000000',0);
INSERT INTO "ticket" VALUES('xx9y9d5vb7dk1',2,2,1,NULL,'2100-01-08 09:00:00.000000',0);
INSERT INTO "ticket" VALUES('jj3ge4h6vjjxj',1,2,0,NULL,'2100-01-08 09:00:00.000000',0);
INSERT INTO "ticket" VALUES('hn6dj4zjg70w1',1,2,1,NULL,'2100-01-08 09:00:00.000000',0);
INSERT INTO "ticket" VALUES('1x6a2kf8nprpk',2,2,1,NULL,'2100-01-08 09:00:00.000000',0);
INSERT INTO "ticket" VALUES('acpwtg4vt3d99',2,1,1,NULL,'2100-01-12 09:00:00.000000',0);
CREATE INDEX ix_message_queue ON message (status, arrived_at, id);
CREATE INDEX ix_address_player_id ON address (player_id);
CREATE INDEX ix_logentry_game_id ON logentry (game_id);
CREATE INDEX ix_news_due_at ON news (due_at);
CREATE INDEX ix_news_player_id ON news (player_id);
CREATE INDEX ix_outbox_queue ON outbox (status, due_at, id);
CREATE INDEX ix_outbox_unsent ON outbox (player_id, game_id, status);
CREATE INDEX ix_seat_bot_due_at ON seat (bot_due_at);
CREATE INDEX ix_seat_held_by ON seat (held_by);
CREATE INDEX ix_seat_player_id ON seat (player_id);
CREATE INDEX ix_seat_remind_at ON seat (remind_at);
COMMIT;
