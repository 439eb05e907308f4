// What Android's sources get from bionic, libc++ and their own ICU without asking for it.
#pragma once

#include <assert.h>
#include <math.h>
#include <string.h>

#include <functional>
#include <limits>
#include <memory>
#include <mutex>

#define U_DEFINE_FALSE_AND_TRUE 1
