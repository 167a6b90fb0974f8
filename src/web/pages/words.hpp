#pragma once

#include "route.hpp"

// Text for the reader of a page.
namespace liga::web {

std::string say(const Call& call, std::string code, std::vector<Message::Argument> arguments = {});
// Of a message whose only argument is "count".
std::string say_count(const Call& call, std::string code, std::int64_t count);

// An error's text as a sentence of its own.
std::string sentence_of(const Error& error, Locale locale);

// "+12", "0" or "−7".
std::string with_sign(std::int64_t number);

// "7" or "7.5", and the same with its noun.
std::string figure_of(const Call& call, Points points);
std::string say_points(const Call& call, Points points);
// "97%". Nothing is called certain.
std::string percent(double chance);
// "about 3 minutes".
std::string roughly(const Call& call, std::int64_t seconds);

// "Round 3", "Ladder" or "Practice".
std::string title_of(const Call& call, Series::Kind kind, std::int64_t number);

}  // namespace liga::web
