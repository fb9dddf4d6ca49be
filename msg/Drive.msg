# A human navigator's stick. It holds for a moment only, so send it at 10 Hz or more.
float32 forward         # -1 to 1, as a share of the top speed
float32 left            # -1 to 1, as a share of the top rate of turn
