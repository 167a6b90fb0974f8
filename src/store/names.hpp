#pragma once

#include <array>
#include <string>
#include <string_view>

// Spellings that several tables' statements share.
namespace liga::store {

constexpr std::array<std::string_view, 3> kSeriesKinds = {"round", "ladder", "practice"};

// Whether the fixture called f has an entrant that has left, or a program that is no longer its entrant's current one.
constexpr std::string_view kIsSuperseded = R"(
    exists (select 1 from seats s
            join submissions played on played.id = s.submission_id
            join entrants e on e.id = s.entrant_id
            left join submissions newest on newest.id = e.submission_id
            where s.fixture_id = f.id and e.status != 'house'
              and (e.status != 'active' or newest.program is not played.program)))";

}  // namespace liga::store
