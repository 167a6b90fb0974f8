#include "protocols/foreign_judge.hpp"

namespace liga::games::protocols {

std::string_view ForeignJudge::exchange(std::string_view line) {
  const Json said = Json::parse(line);
  Json ruling;
  if (seats_ == 0) {
    seats_ = said.at("seats");
    seed_ = std::stoll(said.at("seed").get<std::string>().substr(0, 8), nullptr, 16) / 2;
    ruling = begin(said);
  } else {
    try {
      ++turns_since_fault_;
      for (const auto& fault : said.at("faults").items()) {
        if (faulted_seats_.insert(fault.key()).second) turns_since_fault_ = 0;
      }
      ruling = go_on(said);
    } catch (const judged::BadJudge&) {
      if (!hides_failures_after_faults_ || (turns_since_fault_ >= seats_ && fouls_.is_null())) throw;
      const Message ending{"protocol.ended_by_fault"};
      ruling = {{"frame", {{"text", {{"en", ending.text(Locale::en)}, {"pl", ending.text(Locale::pl)}}}}},
                {"scores", std::vector<int>(seats_)}};
    }
  }
  if (!fouls_.is_null()) ruling["foul"] = std::exchange(fouls_, {});
  return ruling_ = dump(ruling);
}

std::string survey_opening(std::size_t seats, char seed_digit) {
  return dump({{"seats", seats}, {"seed", std::string(64, seed_digit)}, {"settings", Json::object()}}) + '\n';
}

}  // namespace liga::games::protocols
