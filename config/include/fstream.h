// Stands in for the header of C++ before its standard, which had no namespaces.
#pragma once
#include <fstream>
using namespace std;
