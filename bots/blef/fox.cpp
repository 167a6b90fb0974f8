// Bluffs, and adapts to its opponent. It is never told an outcome, but the change in its chips says what the last deal
// won or lost. For each class of hand it keeps the average gain of a few ways to play, and mostly picks the best.
#include <cmath>
#include <cstdio>

// In stakes.
struct Play {
  int bid;
  int limit;
};

struct Record {
  double tries = 0;
  double gain = 0;  // in stakes
};

const int kClasses = 5;
const int kPlays = 4;

// The first play of each class is the one to trust until experience says otherwise.
const Play kRepertoire[kClasses][kPlays] = {
    {{1, 1}, {2, 2}, {3, 3}, {5, 5}},        // rubbish: give up, or bluff
    {{1, 2}, {1, 1}, {2, 2}, {1, 4}},        // a seven or an eight on top
    {{1, 4}, {2, 2}, {3, 4}, {1, 1}},        // a low pair
    {{2, 7}, {4, 7}, {8, 12}, {1, 3}},       // a high pair
    {{4, 30}, {2, 30}, {10, 30}, {25, 60}},  // a straight or three of a kind
};

int class_of(int low, int middle, int top) {
  if (low == top || (middle == low + 1 && top == middle + 1)) return 4;
  if (low == middle || middle == top) return middle >= 5 ? 3 : 2;
  return top == 8 || (top == 7 && middle >= 5) ? 1 : 0;
}

// A play that has been tried little gets the benefit of the doubt, and a dear one is doubted for longer.
int pick(const Record (&records)[kPlays], const Play (&plays)[kPlays]) {
  int best = 0;
  double best_hope = -1e9;
  for (int i = 0; i < kPlays; ++i) {
    const double doubt = std::sqrt(plays[i].bid) / std::sqrt(records[i].tries + 1);
    const double hope = records[i].gain / (records[i].tries + 1) + doubt + (i == 0 ? 0.2 : 0);
    if (hope > best_hope) {
      best = i;
      best_hope = hope;
    }
  }
  return best;
}

int main() {
  int chips = 0;
  int time_ms = 0;
  if (std::scanf("%d %d", &chips, &time_ms) != 2) return 1;

  Record records[kClasses][kPlays];
  Record* last = nullptr;
  int last_stake = 1;
  int low, middle, top, stake, mine, theirs, time_left;
  while (std::scanf("%d %d %d %d %d %d %d", &low, &middle, &top, &stake, &mine, &theirs, &time_left) == 7) {
    if (last != nullptr) {
      last->tries += 1;
      last->gain += static_cast<double>(mine - chips) / last_stake;
    }
    const int kind = class_of(low, middle, top);
    const int chosen = pick(records[kind], kRepertoire[kind]);
    const Play play = kRepertoire[kind][chosen];
    std::printf("%d %d\n", play.bid * stake, (play.limit - play.bid) * stake);
    std::fflush(stdout);

    last = &records[kind][chosen];
    last_stake = stake;
    chips = mine;
  }
}
