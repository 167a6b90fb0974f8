#include "liga/admission/game_import.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/admission/game_builder.hpp"
#include "liga/admission/game_check.hpp"
#include "liga/core/text.hpp"
#include "liga/games/judged/make_game.hpp"
#include "liga/games/judged/matches.hpp"
#include "liga/games/protocols/known_protocols.hpp"
#include "liga/referee/judge_runner.hpp"

namespace liga::admission {
namespace {

using games::protocols::JudgeSurvey;

constexpr std::int64_t kGuessedSeats = 2;

class GameImporter {
 public:
  GameImporter(const referee::ProgramCache& programs, sandbox::Protection protection, const GameImport& given)
      : programs_(programs), protection_(protection), given_(given) {}

  ImportedGame run() {
    std::string source;
    for (const File& file : given_.files) {
      if ((file.path + '/').starts_with(given_.judge + '/')) source += file.content.read();
    }
    const auto protocol = given_.protocol ? given_.protocol : games::protocols::recognise_protocol(source);
    if (!protocol) throw UsageError(Message{"game_import.no_protocol", {{"file", given_.judge}}});
    protocol_ = *protocol;
    survey_ = survey(source);
    if (given_.seats) survey_.least_seats = survey_.most_seats = *given_.seats;
    if (survey_.most_seats == 0) survey_.doubts.insert(survey_.doubts.begin(), {"game_import.no_seats"});

    is_repeatable_ = !survey_.hides_luck;
    check_game(programs_, protection_, game(), {}, CheckDepth::repeatability, [&](const GameFinding& finding) {
      if (finding.check == "same_seed") is_repeatable_ = finding.status == GameFinding::Status::passed;
    });
    survey_.doubts.push_back({given_.house.empty() ? "game_import.no_rules_or_bots" : "game_import.no_rules"});
    return {manifest(), survey_.doubts};
  }

 private:
  [[nodiscard]] std::string manifest() const {
    std::vector<std::string> lines;
    const auto add = [&](const char* key, const std::string& value) {
      lines.push_back(fmt::format(R"(  "{}": {})", key, value));
    };
    add("name", dump(given_.name));
    add("judge", dump(given_.judge));
    add("seats", survey_.most_seats == 0 ? fmt::format("{} /* a guess */", kGuessedSeats)
                 : survey_.least_seats == survey_.most_seats
                     ? std::to_string(survey_.most_seats)
                     : fmt::format("[{}, {}]", survey_.least_seats, survey_.most_seats));
    add("protocol", dump(protocol_));
    if (!survey_.options.empty()) add("options", survey_.options);
    if (is_repeatable_) add("repeatable", dump(*is_repeatable_));
    if (!given_.house.empty()) add("house", fmt::format(R"({{"sample": {}}})", dump(given_.house)));
    return "{\n" + join(lines, ",\n") + "\n}\n";
  }

  [[nodiscard]] games::Game game() const {
    std::vector<File> files = given_.files;
    files.push_back({std::string(games::judged::kManifestFile), manifest()});
    return build_game(programs_, protection_, games::judged::make_game(std::move(files)));
  }

  JudgeSurvey survey(const std::string& source) {
    const games::Game provisional = game();
    referee::JudgeRunner judges(programs_, protection_);
    try {
      return provisional.judged->manifest.protocol->survey(source,
                                                           [&] { return judges.launcher()(*provisional.judged); });
    } catch (const games::judged::BadJudge&) {
      // A match fails in the same way, and its error has the judge's input and standard error.
      games::judged::start_match(provisional, {}, SecretKey(), 1, judges.launcher());
      return {};
    }
  }

  const referee::ProgramCache& programs_;
  sandbox::Protection protection_;
  const GameImport& given_;
  std::string protocol_;
  JudgeSurvey survey_;
  std::optional<bool> is_repeatable_;
};

}  // namespace

ImportedGame import_game(const referee::ProgramCache& programs, sandbox::Protection protection,
                         const GameImport& given) {
  return GameImporter(programs, protection, given).run();
}

}  // namespace liga::admission
