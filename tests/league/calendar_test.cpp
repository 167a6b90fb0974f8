#include "liga/league/leagues/calendar.hpp"

#include <gmock/gmock.h>

#include "league/site.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/rounds/schedules.hpp"

namespace liga::league {
namespace {

using testing::HasSubstr;

Time at(const char* iso) { return Calendar("UTC").moment(iso, {}); }

// In Warsaw, at noon on a Wednesday.
std::string understood(const char* typed) {
  try {
    return iso_time(Calendar("europe/warsaw").moment(typed, at("2027-01-13T11:00:00Z")));
  } catch (const UsageError& error) {
    return error.what();
  }
}

TEST(Calendar, TakesTimesAsPeopleTypeThem) {
  for (const char* typed :
       {"2027-01-15T19:00:00+02:00", "2027-01-15T17:00Z", "2027-01-15T12:00:00.000-0500", "2027-01-15 18:00",
        "15.01.2027 18:00", "15.01.2027 18.00", "2027-01-15 18:00 CET", "15/01/2027 18:00", "1/15/2027 6pm",
        " Friday  18:00", "fri at 6:00 PM", "Piątek 18:00", "in 54h", "in 2 days 5h 60min"}) {
    EXPECT_EQ(understood(typed), "2027-01-15T17:00:00Z") << typed;
  }
  EXPECT_EQ(understood("wednesday 13:00"), "2027-01-13T12:00:00Z");
  EXPECT_EQ(understood("wednesday 9:00"), "2027-01-20T08:00:00Z");
  EXPECT_EQ(understood("9:00"), understood("tomorrow 9am"));
  EXPECT_EQ(understood("02.03.2027 18:00"), "2027-03-02T17:00:00Z");
}

TEST(Calendar, RefusesWhatItCannotBeSureOf) {
  EXPECT_THAT(understood("02/03/2027 18:00"), HasSubstr("ambiguous"));
  EXPECT_THAT(understood("2027-10-31 02:30"), HasSubstr("clocks go back"));
  EXPECT_THAT(understood("2027-03-28 02:30"), HasSubstr("clocks go forward"));
  EXPECT_THAT(understood("15.01.27 18:00"), HasSubstr("whole year"));
  EXPECT_THAT(understood("2027-02-30 18:00"), HasSubstr("not a day"));
  EXPECT_THAT(understood("friday 25:00"), HasSubstr("not a time"));
  EXPECT_THAT(understood("2027-01-15"), HasSubstr("a day and a time"));
  EXPECT_THAT([] { Calendar("Warsaw"); }, testing::ThrowsMessage<UsageError>(HasSubstr("Europe/Warsaw")));
}

TEST(Calendar, ChangesTheClocksInYearsThatTheZoneFilesDoNotList) {
  EXPECT_EQ(understood("2040-07-01 18:00"), "2040-07-01T16:00:00Z");
  EXPECT_EQ(understood("2040-02-29 18:00"), "2040-02-29T17:00:00Z");
  EXPECT_THAT(understood("2040-03-25 02:30"), HasSubstr("clocks go forward"));
  EXPECT_THAT(understood("2099-10-25 02:30"), HasSubstr("clocks go back"));
  const Calendar warsaw("Europe/Warsaw");
  EXPECT_EQ(warsaw.describe(warsaw.next(at("2037-12-04T17:00:00Z"), Period::parse("week"), at("2038-03-27T00:00:00Z"))),
            "Friday 2038-04-02 18:00 CEST (Europe/Warsaw)");
}

TEST(Calendar, KnowsAZoneByItsOtherNames) {
  EXPECT_THAT(Calendar("Europe/Bratislava").describe({}), HasSubstr("01:00 CET"));
}

TEST(Calendar, AWeekKeepsTheLocalHourAndAMonthItsDay) {
  const Calendar warsaw("Europe/Warsaw");
  const Time first = at("2027-03-26T17:00:00Z");
  EXPECT_EQ(warsaw.describe(warsaw.next(first, Period::parse("week"), first)),
            "Friday 2027-04-02 18:00 CEST (Europe/Warsaw)");
  const Time last_day = at("2027-01-31T17:00:00Z");
  EXPECT_EQ(warsaw.day_of(warsaw.next(last_day, Period::parse("month"), last_day)), "2027-02-28");
  EXPECT_EQ(warsaw.day_of(warsaw.next(last_day, Period::parse("month"), at("2027-03-01T00:00:00Z"))), "2027-03-31");
}

class Schedules : public Site {
 protected:
  Schedules() {
    set({"time_zone=Europe/Warsaw"});
    enter("ala", 2);
    enter("ola", 1);
  }
  Schedule add(const ScheduleRequest& timetable) {
    return add_schedule(database, league_by_id(database, league), timetable, at("2027-01-13T11:00:00Z"));
  }
  std::string next_after(const char* now) { return iso_time(start_due_rounds(database, at(now)).value_or(Time())); }
};

TEST_F(Schedules, MissedRoundsArePlayedOnceAndHolidaysNotAtAll) {
  add({.at = "friday 18:00", .every = "week", .until = "26.02.2027", .skip = {"2027-02-08..2027-02-21"}});
  add({.at = "2027-01-20 9:00"});
  EXPECT_EQ(next_after("2027-01-15T16:59:59Z"), "2027-01-15T17:00:00Z");
  EXPECT_EQ(rounds_of(database, league).size(), 0U);
  EXPECT_EQ(next_after("2027-02-06T12:00:00Z"), "2027-02-26T17:00:00Z");
  EXPECT_EQ(rounds_of(database, league).size(), 1U);
  EXPECT_FALSE(start_due_rounds(database, at("2027-02-26T17:00:00Z")));
  EXPECT_EQ(rounds_of(database, league).size(), 2U);
}

TEST_F(Schedules, APastTimeOrAnEmptyScheduleIsRefused) {
  EXPECT_THROW(add({.at = "today 9:00"}), UsageError);
  EXPECT_THROW(add({.at = "friday 18:00", .skip = {"2027-01-15"}}), UsageError);
  EXPECT_THROW(add({.at = "friday 18:00", .every = "0 days"}), UsageError);
  EXPECT_TRUE(schedules_of(database, league).empty());
}

TEST_F(Schedules, TwoNeverStartARoundTogether) {
  add({.at = "friday 18:00", .every = "week"});
  EXPECT_THROW(add({.at = "friday 18:00", .every = "week"}), Refusal);
  EXPECT_THROW(add({.at = "2027-06-04 18:00"}), Refusal);
  EXPECT_THROW(add({.at = "2027-02-01 18:00", .every = "month"}), Refusal);
  add({.at = "friday 18:00", .every = "week", .friendly = true});
  add({.at = "friday 18:01", .every = "week"});
  EXPECT_EQ(schedules_of(database, league).size(), 3);
}

TEST_F(Schedules, ASkipCannotEndItAndCanBeTakenBack) {
  const ScheduleId id = add({.at = "friday 18:00", .every = "week", .until = "2027-06-18"}).id;
  const auto change = [&](const std::function<void(ScheduleRequest&)>& how) {
    return iso_time(
        change_schedule(database, league_by_id(database, league), id, how, at("2027-01-13T11:00:00Z")).next_at);
  };
  const auto skip = [&](const char* days) {
    return change([&](ScheduleRequest& timetable) { timetable.skip.emplace_back(days); });
  };
  EXPECT_THROW(skip("2027-01-20..2028-01-20"), UsageError);
  EXPECT_THROW(skip("2027-01-10..2027-06-18"), UsageError);
  EXPECT_EQ(skip("2027-01-10..2027-01-20"), "2027-01-22T17:00:00Z");
  EXPECT_THROW(change([](ScheduleRequest& timetable) { unskip(timetable, "2027-01-15"); }), UsageError);
  EXPECT_EQ(change([](ScheduleRequest& timetable) { unskip(timetable, "10.01.2027..20.01.2027"); }),
            "2027-01-15T17:00:00Z");
  EXPECT_EQ(change([](ScheduleRequest& timetable) { timetable.at = "monday 15:00"; }), "2027-01-18T14:00:00Z");
  EXPECT_EQ(schedules_of(database, league).at(0).until, "2027-06-18");
}

TEST(Days, ARangeIsReadAsPeopleWriteIt) {
  for (const char* typed :
       {"2027-02-01..2027-02-14", "1.02.2027-14.02.2027", "01.02.2027 – 14.02.2027", "1.2.2027..14.2.2027",
        "2027-02-01-2027-02-14", "1.02.2027 do 14.02.2027", "1-14.02.2027", "1.02-14.02.2027"})
    EXPECT_EQ(parse_days(typed), "2027-02-01..2027-02-14") << typed;
  EXPECT_EQ(parse_days("25.01.-7.02.2027"), "2027-01-25..2027-02-07");
  EXPECT_EQ(parse_days(" 1.02.2027 "), "2027-02-01");
  EXPECT_EQ(parse_days("15-01-2027"), "2027-01-15");
}

TEST(Days, EveryRefusalShowsTheForms) {
  for (const char* typed : {"", "ferie", "1.02.27-14.02.27", "14.02.2027-1.02.2027", "30.02.2027", "1/2/2027-3/2/2027",
                            "23.12-2.01.2027", "1.02.2027-"}) {
    EXPECT_THAT([&] { parse_days(typed); }, testing::ThrowsMessage<UsageError>(HasSubstr("or 1.02.2027-14.02.2027")))
        << typed;
  }
}

TEST_F(Schedules, ARoundWithTooFewEntrantsIsCancelledVisibly) {
  add({.at = "in 1h"});
  change_status("ola", Entrant::Status::withdrawn);
  next_after("2027-01-14T00:00:00Z");
  EXPECT_THAT(round_numbered(database, league, 1).note, HasSubstr("fewer than two"));
}

}  // namespace
}  // namespace liga::league
