#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "requests/call.hpp"

// Puts messages and numbers into words, in the language of a page's reader.
namespace liga::web {

// Returns the message with this code, from the messages.*.json files.
std::string say(const Call& call, std::string code, std::vector<Message::Argument> arguments = {});
// Returns a message whose only argument is "count".
std::string say_count(const Call& call, std::string code, std::int64_t count);
// Returns an error's text with a capital letter and a full stop.
std::string as_sentence(const Error& error, Locale locale);

// Returns text such as "+12", "0" or "−7".
std::string with_sign(Score number, Locale locale = Locale::en);
// Returns text such as "7" or "7.5".
std::string points_figure(const Call& call, Points points);
// Returns text such as "7 points".
std::string say_points(const Call& call, Points points);
// Returns text such as "97%". The extremes are "<1%" and ">99%", since no estimate is certain.
std::string percent(double chance);
// Returns text such as "about 3 minutes".
std::string say_duration(const Call& call, std::int64_t seconds);
// Returns text such as "Round 3", "Ladder" or "Practice".
std::string series_title(const Call& call, Series::Kind kind, std::int64_t number);

// Returns "withdrawn" or "disqualified", or "" for an entrant that is in play.
std::string out_of_play(const Call& call, const Entrant& entrant);

// Converts CSV to the separator that spreadsheets expect in the reader's language.
std::string localised_csv(const Call& call, const std::string& csv);
// Returns a local time as the value of an <input type="datetime-local">.
std::string datetime_field(const league::Calendar& calendar, Time time);

}  // namespace liga::web
