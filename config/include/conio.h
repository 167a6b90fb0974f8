/* Stands in for the DOS console header. A bot has no keyboard or screen, so these do nothing. */
#pragma once
#include <stdio.h>

static inline int getch(void) { return '\n'; }
static inline int getche(void) { return '\n'; }
static inline int kbhit(void) { return 0; }
static inline void clrscr(void) {}
#define _getch getch
#define _getche getche
#define _kbhit kbhit
