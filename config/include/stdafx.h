/* Stands in for Visual Studio's precompiled header, where a submission does not bring its own. */
#pragma once
#include <stdio.h>

#include "tchar.h"
