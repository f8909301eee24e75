/* The sidecar's answers. Each says whether it was sent whole. */
#pragma once
#include "http.h"

bool route(int socket, const struct request *request);
bool refuse(int socket, const struct request *request, const char *status, const char *why);
