// Counts the hands that its own beats, and risks more the better its odds. It never bluffs.
#include <cstdio>
#include <initializer_list>

// Larger for a better hand.
int strength(int low, int middle, int top) {
  if (low == top) return 3000 + top;
  if (middle == low + 1 && top == middle + 1) return 2000 + top;
  if (low == middle || middle == top) return 1000 + 10 * middle + (low + top - middle);
  return 100 * top + 10 * middle + low;
}

// `left` counts the cards of each rank, and a <= b <= c.
double ways_to_draw(const int* left, int a, int b, int c) {
  if (a == c) return left[a] * (left[a] - 1) * (left[a] - 2) / 6.0;
  if (a == b || b == c) return left[b] * (left[b] - 1) / 2.0 * left[a + c - b];
  return left[a] * left[b] * left[c];
}

// The share of the hands left in the pack that this one beats.
double odds(int low, int middle, int top) {
  int left[9] = {0, 4, 4, 4, 4, 4, 4, 4, 4};
  for (const int card : {low, middle, top}) --left[card];
  double beaten = 0;
  double all = 0;
  for (int a = 1; a <= 8; ++a) {
    for (int b = a; b <= 8; ++b) {
      for (int c = b; c <= 8; ++c) {
        const double ways = ways_to_draw(left, a, b, c);
        all += ways;
        if (strength(low, middle, top) > strength(a, b, c)) beaten += ways;
      }
    }
  }
  return beaten / all;
}

int main() {
  int chips = 0;
  int time_ms = 0;
  if (std::scanf("%d %d", &chips, &time_ms) != 2) return 1;

  int low, middle, top, stake, mine, theirs, time_left;
  while (std::scanf("%d %d %d %d %d %d %d", &low, &middle, &top, &stake, &mine, &theirs, &time_left) == 7) {
    const double chance = odds(low, middle, top);
    const int bid = chance > 0.75 ? 3 * stake : stake;
    // The better the hand, the less likely it is that a high bid means a better one.
    const int limit = static_cast<int>(stake / (1.02 - chance));
    std::printf("%d %d\n", bid, limit > bid ? limit - bid : 0);
    std::fflush(stdout);
  }
}
