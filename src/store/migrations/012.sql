-- A match records which sandbox it had, as the numbers of Confinement: 0 for none, 1 for namespaces and 2 for Landlock.
alter table matches rename column sandboxed to confinement;
