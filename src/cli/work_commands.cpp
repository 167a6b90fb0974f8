#include <nlohmann/json.hpp>

#include "liga/core/log.hpp"
#include "options.hpp"
#include "terminal.hpp"

namespace liga::cli {
namespace {

using league::DataDirectory;

Status run(const Arguments& arguments) {
  Machine machine(arguments);
  DataDirectory data(data_path(arguments), DataDirectory::For::writing);
  log::show_from(log::Level::info);
  {
    Progress progress("fixtures");
    std::int64_t most = 0;
    league::see_through(data, machine.means(), {}, [&] {
      const std::int64_t left = league::backlog(data.database()).fixtures;
      most = std::max(most, left);
      progress.show(most - left, most);
    });
  }
  const bool paused = league::is_paused(data.database());
  arguments.has("--json")
      ? print_json({{"paused", paused}})
      : print(paused ? "Play is paused until `liga resume`.\n" : "Everything that was due is done.\n");
  return Status::done;
}

template <bool kPaused>
Status set_paused(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), DataDirectory::For::writing);
  league::set_paused(data.database(), kPaused);
  arguments.has("--json")
      ? print_json({{"paused", kPaused}})
      : print(kPaused ? "Paused. Fixtures in play will finish, and no more start until `liga resume`.\n"
                      : "Resumed.\n");
  return Status::done;
}

}  // namespace

std::vector<Command> work_commands() {
  return {
      {"run",
       "Do all the work that is due, then exit",
       "liga run --jobs 4",
       {jobs_option(), data_option(), sandbox_option(), json_option()},
       run},
      {"pause", "Start no more fixtures", "liga pause", {data_option(), json_option()}, set_paused<true>},
      {"resume", "Go on after a pause", "liga resume", {data_option(), json_option()}, set_paused<false>},
  };
}

}  // namespace liga::cli
