-- Version 1 of the tables, as pg_dump wrote them, without its settings and the name of the schema.

CREATE TABLE lyrebird_accounts (
    id bytea NOT NULL,
    secret_hash bytea,
    revision bigint DEFAULT 0 NOT NULL,
    profile bytea DEFAULT '\x'::bytea NOT NULL,
    written_by text,
    server text,
    lease_until timestamp with time zone
);

CREATE TABLE lyrebird_format (
    version integer NOT NULL
);

INSERT INTO lyrebird_accounts VALUES ('\x62656e', NULL, 1, '\x73776f7264', 'REZPUZMFHXQF7ZEF4SPWJIFN5F', NULL, NULL);
INSERT INTO lyrebird_accounts VALUES ('\x7a6fc3ab', '\x686173682d33', 0, '\x', NULL, 'REZPUZMFHXQF7ZEF4SPWJIFN5F', '2027-01-01 04:59:29.113758+00');
INSERT INTO lyrebird_accounts VALUES ('\x616461', '\x686173682d32', 2, '\x736869656c6400ff', 'REZPUZMFHXQF7ZEF4SPWJIFN5F', NULL, NULL);

INSERT INTO lyrebird_format VALUES (1);

ALTER TABLE ONLY lyrebird_accounts
    ADD CONSTRAINT lyrebird_accounts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY lyrebird_accounts
    ADD CONSTRAINT lyrebird_accounts_secret_hash_key UNIQUE (secret_hash);

CREATE INDEX lyrebird_accounts_server ON lyrebird_accounts USING btree (server) WHERE (server IS NOT NULL);
