BEGIN TRANSACTION;
CREATE TABLE parts (
    kind TEXT, key TEXT, name TEXT, json TEXT NOT NULL, PRIMARY KEY (kind, key, name),
    FOREIGN KEY (kind, key) REFERENCES records ON DELETE CASCADE
);
INSERT INTO "parts" VALUES('room','1057a9604e04b274da5a4de0c8f4b486','code','"493249"');
INSERT INTO "parts" VALUES('room','1057a9604e04b274da5a4de0c8f4b486','asked','["guess/1/hand=8", "open"]');
INSERT INTO "parts" VALUES('room','1057a9604e04b274da5a4de0c8f4b486','typed/guess/1/hand=8','[0.1]');
INSERT INTO "parts" VALUES('room','1057a9604e04b274da5a4de0c8f4b486','texts/guess/1/hand=8','["10"]');
INSERT INTO "parts" VALUES('room','1057a9604e04b274da5a4de0c8f4b486','pupils','{"d3c45b6740277e8dcee2073b6b210694": 1}');
INSERT INTO "parts" VALUES('room','1057a9604e04b274da5a4de0c8f4b486','answers/guess/1/hand=8','{"1": [0.2, "", true]}');
INSERT INTO "parts" VALUES('room','1057a9604e04b274da5a4de0c8f4b486','place/demo1','{"seed": 123346182504961, "step": 3, "round": 0, "tried": 1, "ordered": 0, "line": 5, "revealed": true, "settled": false, "chosen": null, "settings": {"hand": 8, "low": 25}}');
INSERT INTO "parts" VALUES('room','1057a9604e04b274da5a4de0c8f4b486','typed/hand/1/hand=8','[1, 1]');
INSERT INTO "parts" VALUES('room','1057a9604e04b274da5a4de0c8f4b486','texts/hand/1/hand=8','["1", "1"]');
INSERT INTO "parts" VALUES('room','1057a9604e04b274da5a4de0c8f4b486','revealed/guess/1/hand=8','true');
CREATE TABLE records (kind TEXT, key TEXT, expires REAL NOT NULL, PRIMARY KEY (kind, key));
INSERT INTO "records" VALUES('room','1057a9604e04b274da5a4de0c8f4b486',43200.0);
COMMIT;
PRAGMA user_version = 1;
