// Never pushes, and cannot be pushed: it follows any bid up to a quarter of its chips, whatever it holds.
#include <cstdio>

int main() {
  int chips = 0;
  int time_ms = 0;
  if (std::scanf("%d %d", &chips, &time_ms) != 2) return 1;

  int low, middle, top, stake, mine, theirs, time_left;
  while (std::scanf("%d %d %d %d %d %d %d", &low, &middle, &top, &stake, &mine, &theirs, &time_left) == 7) {
    std::printf("%d %d\n", stake, mine / 4);
    std::fflush(stdout);
  }
}
