#pragma once

#include <memory>
#include <string>

#include "liga/games/judge_program.hpp"
#include "liga/games/judged/definition.hpp"

// Starts the matches of a game with a judge, and gives out what its judge wrote of them. Any thread may call these.
namespace liga::games::judged {

// Starts the judge, and returns the match at its first turn. `first_leg` is the stored form of an earlier leg of the
// fixture, if there is one. `people` are the entrants that a person plays. The game must outlive the state. This
// function and the state's advance() throw JudgeError if the judge fails.
std::unique_ptr<State> start_match(const Game& game, const Settings& settings, const SecretKey& key, int leg,
                                   StartJudge start_judge, std::string_view first_leg = {}, Seats people = {});

// Returns the judge's export of a match, such as a game of chess in PGN, with the bots' names filled in. It is empty if
// the judge wrote none. Throws DamagedData if the match's deals are not a transcript.
std::string export_of(const Game& game, const Match& match);

// Returns the frame of a match's last line as JSON, or empty text if it has none. Throws as export_of() does.
std::string last_frame_of(const Game& game, const Match& match);

}  // namespace liga::games::judged
