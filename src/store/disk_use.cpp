#include "liga/store/disk_use.hpp"

#include "query.hpp"

namespace liga::store {

std::int64_t bytes_uploaded_since(Database& database, EntrantId entrant, Time since) {
  return only(column<std::int64_t>(database, R"(
      select ifnull(sum(length(content)), 0) from blobs
      where hash in (select upload from submissions where entrant_id = ? and submitted_at >= ?))",
                                   entrant, since));
}

// Only erasing leaves an admitted submission without its upload.
std::vector<Digest> erase_unwanted_programs(Database& database) {
  execute(database, R"(
      update submissions set program = null
      where upload is null and program is not null
        and id not in (select r.submission_id from round_entrants r join series s on s.id = r.series_id
                       where s.kind = 'round' and s.status in ('waiting', 'playing')))");
  // With `delete ... returning`, SQLite would read each blob into memory.
  std::vector<Digest> unwanted = column<Digest>(database, R"(
      select hash from blobs where not exists (select 1 from submissions where upload = hash)
                               and not exists (select 1 from submissions where program = hash))");
  for (const Digest& digest : unwanted) execute(database, "delete from blobs where hash = ?", digest);
  return unwanted;
}

}  // namespace liga::store
