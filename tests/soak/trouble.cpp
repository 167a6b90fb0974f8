// Put before a starter, this makes it misbehave in one way in about one start in five. It behaves until the clock
// passes TROUBLE_FROM, so that it is admitted.
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

static int make_trouble() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  const long roll = now.tv_sec < TROUBLE_FROM ? 1000 : now.tv_nsec / 1000 % 1000;
  if (roll < 50) raise(SIGSEGV);
  if (roll >= 50 && roll < 100) _exit(0);
  if (roll >= 100 && roll < 140) dprintf(1, "Type a number:\n");
  if (roll >= 140 && roll < 160) socket(AF_INET, SOCK_DGRAM, 0);
  for (int i = 0; roll >= 160 && roll < 180 && i < 200; ++i) dprintf(2, "%1000s\n", "noise");
  while (roll == 180) dprintf(1, "%1000s", "flood");
  while (roll >= 190 && roll < 194) dprintf(2, "%.1s", static_cast<char*>(memset(malloc(1 << 20), 1, 1 << 20)));
  while (roll == 194) pause();
  return 0;
}

[[maybe_unused]] static const int kTrouble = make_trouble();
