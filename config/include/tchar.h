/* Stands in for the header that old Visual Studio projects start with. */
#pragma once

typedef char _TCHAR;
typedef char TCHAR;
#define _T(text) text
#define _tmain main
