#include "building/build_cache.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include "reading/source_fixups.hpp"

namespace liga::admission {
namespace {

std::string packed_record(const BuildRecord& record) {
  std::string out;
  for (const std::string& text : {record.program.hex(), record.diagnostics, record.start, record.project_errors})
    put_text(out, text);
  for (const std::string& flag : record.flags) put_text(out, flag);
  return out;
}

std::optional<BuildRecord> read_record(const fs::path& path) {
  const std::string packed = try_read_file(path).value_or("");
  try {
    ByteReader reader(packed);
    BuildRecord record{{from_hex(reader.text()).value_or(Bytes32())}};
    for (std::string* text : {&record.diagnostics, &record.start, &record.project_errors}) *text = reader.text();
    while (!reader.done()) record.flags.emplace_back(reader.text());
    return record;
  } catch (const DamagedData&) {
    return std::nullopt;
  }
}

}  // namespace

std::string tool_identity(const fs::path& tool) {
  struct stat status {};
  ::stat(tool.c_str(), &status);
  return fmt::format("{} {} {}", tool.native(), status.st_size, status.st_mtime);
}

// A build made with the sandbox off may have read the host's files, so it is never used with it on.
Digest build_key(const Sources& sources, const std::string& profile, sandbox::Protection protection) {
  const referee::Language& language = *sources.language;
  std::string key;
  put_number(key, static_cast<std::uint64_t>(protection));
  const auto put_words = [&](const std::vector<std::string>& words) {
    put_number(key, words.size());
    for (const std::string& word : words) put_text(key, word);
  };
  put_words(
      {language.name, profile, language.profile_with_libraries, sources.start, sources.entry, language.build.profile});
  for (const auto* words : {&language.build.command, &language.project.build.command, &language.environment,
                            &sources.units, &sources.flags, &sources.dropped_flags})
    put_words(*words);
  for (const referee::Language::BuildAttempt& attempt : language.build.attempts) put_words(attempt.flags);
  for (const auto& renamed : sources.original_names) put_text(key, renamed.second);
  for (const auto* tools : {&language.tools, &language.project.tools}) {
    for (const fs::path& tool : *tools) put_text(key, tool_identity(tool));
  }
  for (const auto& files : {sources.code_files(), sources.other, sources.unused, sources.added, build_aids()}) {
    for (const File& file : files) put_words({file.path, file.content.digest().hex()});
  }
  return Digest::of(key);
}

std::optional<BuildRecord> known_build(const referee::ProgramCache& programs, const Digest& key) {
  const fs::path entry = programs.root() / "builds" / key.hex();
  auto known = read_record(entry);
  if (!known || !programs.get(known->program)) return std::nullopt;
  referee::mark_used(entry);
  return known;
}

BuildRecord cached_build(const referee::ProgramCache& programs, const Digest& key,
                         const std::function<BuildRecord(const fs::path&)>& build) {
  if (auto known = known_build(programs, key)) return std::move(*known);
  const fs::path folder = programs.root() / "builds";
  make_folders(folder);
  referee::drop_unused(folder);
  BuildRecord record = build(folder);
  replace_file(folder / key.hex(), packed_record(record));
  return record;
}

}  // namespace liga::admission
