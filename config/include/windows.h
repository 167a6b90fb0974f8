/* Stands in for the few parts of the Windows header that console programs use out of habit. */
#pragma once
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef int BOOL;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned int UINT;
typedef unsigned int DWORD;
typedef void* HANDLE;
#define TRUE 1
#define FALSE 0
#define CP_UTF8 65001
#define STD_OUTPUT_HANDLE 1

static inline void Sleep(DWORD milliseconds) {
  struct timespec length = {(time_t)(milliseconds / 1000), (long)(milliseconds % 1000) * 1000000};
  nanosleep(&length, 0);
}

static inline DWORD GetTickCount(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (DWORD)(now.tv_sec * 1000 + now.tv_nsec / 1000000);
}

/* A bot has no console. */
#define GetStdHandle(which) ((HANDLE)0)
#define SetConsoleCP(page) ((void)0)
#define SetConsoleOutputCP(page) ((void)0)
#define SetConsoleTextAttribute(console, colour) ((void)0)
#define SetConsoleTitle(title) ((void)0)
#define Beep(pitch, milliseconds) ((void)0)
