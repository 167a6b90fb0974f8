#include <fcntl.h>
#include <nlohmann/json.hpp>

#include <set>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/text.hpp"
#include "liga/league/course/source_export.hpp"
#include "liga/web/publication.hpp"
#include "output/terminal.hpp"
#include "output/words.hpp"

namespace liga::cli {
namespace {

// A folder of published pages. It lists its own files, so that the next publication replaces them and nothing else.
class PageFolder {
 public:
  // Throws Refusal if the folder has a front page that Liga did not write.
  explicit PageFolder(fs::path path) : path_(std::move(path)) {
    const std::string listed = try_read_file(path_ / kList).value_or("");
    for (const std::string_view name : split(listed, '\n')) {
      if (stays_inside(name)) earlier_.emplace(name);
    }
    expect_own("index.html");
  }

  void write(const std::string& name, const std::string& content) {
    expect_own(name);
    make_folders((path_ / name).parent_path());
    if (earlier_.erase(name) == 0)
      write_all(open_file(path_ / kList, O_WRONLY | O_CREAT | O_APPEND).get(), name + '\n', kList);
    write_file(path_ / name, content);
    written_ += name + '\n';
  }

  // Removes the files of an earlier publication that were not written again.
  void finish() const {
    std::error_code ignored;
    for (const std::string& name : earlier_) {
      fs::remove(path_ / name, ignored);
      if (contains(name, "/")) fs::remove((path_ / name).parent_path(), ignored);
    }
    write_file(path_ / kList, written_);
  }

 private:
  static constexpr const char* kList = ".liga-pages";

  void expect_own(const std::string& name) const {
    if (std::error_code ignored; !earlier_.contains(name) && fs::exists(path_ / name, ignored))
      throw Refusal(Message{"cli.publish.foreign", {{"file", (path_ / name).string()}}});
  }

  fs::path path_;
  std::set<std::string> earlier_;
  std::string written_;
};

ExitStatus publish_round(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  const fs::path path = arguments.required("DIR");
  const web::Publication publication{context.league, arguments.number("--round", 1), arguments.number("--deals", 1),
                                     terminal_locale()};
  PageFolder folder(path);
  const std::int64_t round =
      web::publish({known_games(), context.data.path(), chosen_configuration(arguments)}, context.database(),
                   publication, std::bind_front(&PageFolder::write, &folder));
  folder.finish();
  return print_result(arguments, {{"round", round}, {"index", (path / "index.html").string()}},
                      say_line("cli.publish.done", {{"round", round}, {"file", (path / "index.html").string()}}));
}

ExitStatus export_sources(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  const fs::path path = arguments.required("DIR");
  if (std::error_code ignored; fs::exists(path, ignored) && !fs::is_empty(path, ignored))
    throw Refusal(Message{"cli.export.not_empty", {{"folder", path.string()}}});
  admission::CodeReader reader(chosen_protection(arguments));
  const std::vector<File> files = league::exported_sources(
      context.database(), context.league.id,
      arguments.has("--all") ? league::ExportedVersions::all : league::ExportedVersions::current, reader);
  make_folders(path);
  for (const File& file : files) {
    make_folders((path / file.path).parent_path());
    write_file(path / file.path, file.content.read());
  }
  return print_result(arguments, {{"files", files.size()}},
                      say_line("cli.export.done", {{"count", std::ssize(files)}, {"folder", path.string()}}));
}

}  // namespace

void add_export_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kLeagueOption, kJsonOption}};
  define("submission export", export_sources, "cli.help.submission_export", "sources")
      .takes({{"DIR", "cli.help.submission_export.dir"}, {"--all", "cli.help.submission_export.all"}, kSandboxOption});
  define("publish", publish_round, "cli.help.publish", "public --round 1")
      .takes("DIR", "cli.help.publish.dir")
      .takes("--round N", "cli.help.publish.round")
      .takes("--deals N", "cli.help.publish.deals");
}

}  // namespace liga::cli
