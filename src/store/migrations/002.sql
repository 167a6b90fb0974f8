-- A browser's session ends by itself, and many sign-ins must not push out a token that a script uses.
alter table tokens add column kind text not null default 'script' check (kind in ('script', 'session'));
