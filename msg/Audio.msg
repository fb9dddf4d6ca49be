# A stretch of sound. Messages follow on from each other, and each holds whole frames.
std_msgs/Header header
uint32 sample_rate
uint8 channels          # interleaved
string format           # GStreamer's name for it, such as S16LE or F32LE
uint8[] data
bool pressed            # push-to-talk is held: whatever the pauses, the utterance goes on
