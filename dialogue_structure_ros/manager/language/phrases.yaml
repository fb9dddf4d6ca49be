# The phrases that an order may be made of, by kind and value. Commas separate them.
# (a|b) is a choice of words, and (a|) an optional one. The longest phrase that fits is taken.
# Numbers are in digits by then, so "the last one" is "the last 1".
MOVE: >-
  move, go, proceed, walk, drive, head, travel, roll, scoot, pull, navigate, run, creep, come,
  (start|begin) (moving|going|walking|driving), start, get (going|moving), shift, slide, scooch,
  crawl, march, venture, (go|move|head) on
MOVE forward: advance
MOVE more: continue (on|), carry on, (keep|continue) (on|) (moving|going|walking|driving), keep
MOVE back: back (up|off|away), backup, reverse, retreat
MOVE to: approach, (get|move|go) (closer|close|near|next) to, drive up to, return to
MOVE into: enter
MOVE out of: leave, exit
TURN: >-
  turn, rotate, pivot, spin, swivel, swing, veer, (start|begin) turning, make, do a, rotation,
  steer, twist, revolve, swerve, (turn|rotate) your (body|self)
TURN more: >-
  (keep|continue) (on|) (turning|rotating)
FACE: >-
  (to|) face, to be facing, look, point, (align|orient) (yourself|), (so|until) (that|) (you're
  facing|you are facing|you face), aim, (position|reorient) yourself
SEND: send, take, taking, sending, give, get, grab, snap, show, capture, shoot
PICTURE: >-
  picture, pictures, photo, photos, photograph, photographs, image, images, pic, pics, snapshot,
  visual, view, (show me|let me see|can i see) (what you see|what you're seeing|what you are
  seeing|what you can see|what's in front of you|what is in front of you|what's ahead|what you're
  looking at), show me (please|), tell me what you see, what do you see, screenshot, screen shot,
  shot, snap shot
STOP: >-
  stop, halt, freeze, whoa, woah, abort, brake, hold (on|it|up|still|position), hang on,
  (stand|stay|keep) still, stay (put|there|here|where you are), pause, wait, stopp, sto,
  (don't|dont|do not) move (any further|anymore|), (cancel|forget) (everything|all|it all)
CANCEL: >-
  (cancel|scratch|forget|disregard|ignore|belay|skip) (that|it|this|) (last|the last|my last|the|)
  (order|command|instruction|1|), never mind, nevermind
DIRECTION forward: >-
  forward, forwards, ahead (of you|), straight (ahead|on|), onward, onwards, in front (of you|),
  fwd, dead ahead, frontward, frontwards, to the front, in a straight line, in (the|that|this|a)
  (same|forward|current|) direction
DIRECTION back: >-
  back, backward, backwards, in reverse, behind (you|), rearward, to (the|your) rear
DIRECTION left: >-
  (to|toward|towards|on|) (the|your|you|) left (hand|) (side|), leftward, leftwards
DIRECTION right: >-
  (to|toward|towards|on|) (the|your|you|) right (hand|) (side|), rightward, rightwards
DIRECTION counterclockwise: >-
  counterclockwise, anticlockwise, (counter|anti) clockwise, ccw, in (a|the)
  (counterclockwise|counter clockwise|anticlockwise) direction
DIRECTION clockwise: >-
  clockwise, cw, in (a|the) clockwise direction, clock wise
DIRECTION up: up
DIRECTION down: down
AROUND 180: >-
  (halfway|half way|) (around|round), (to|) u turn, about face, reverse direction, (the|)
  (opposite|other) (way|direction)
AROUND 360: all the way (around|round), (in|) a circle
FAR: >-
  as far (forward|ahead|) as (you can|you can go|possible|you're able), all the way, (until|till)
  you (can't|cannot) (go|move|) (forward|any further|further|anymore|), (until|till) you
  (hit|reach|meet|encounter) (something|an obstacle|an obstruction|a wall|the wall), to the wall
  (ahead|in front of you|)
RETURN previous: >-
  (to|) where you (were|just were|came from|were before), the way you came, to (your|the)
  (previous|last) (position|location|spot)
RETURN start: >-
  (to|) where (you|we) (first|) (started|began), to (the|your) (start|beginning), to (the|your)
  (starting|start|original) (point|position|location)
UNIT feet: feet, foot, ft
UNIT inches: inches, inch
UNIT yards: yards, yard, yd, yds
UNIT meters: meters, meter, metres, metre, m
UNIT centimeters: centimeters, centimeter, centimetres, centimetre, cm
UNIT millimeters: millimeters, millimeter, millimetres, millimetre, mm
UNIT degrees: >-
  (degrees|degree|deg|degs) (angle|angles|)
UNIT radians: radians, radian, rad
UNIT circles: turns, circle, circles, revolution, revolutions, rotations
UNIT oclock: oclock (position|)
UNIT times: times, (more|) time, more times
VAGUE: >-
  (little|tiny|) bit, little, slightly, slight, (some|few|several), tad, touch, (until|till) i
  (say|tell you to) stop, step, steps, paces, spaces, closer, sharp, hard
MORE: another, more, further, farther, additional, extra
AGAIN: >-
  (once|) again, once more, repeat (that|it|this|the last order|the last command|), do
  (that|it|this|the same|the same thing), same (thing|again)
AGAIN 2: twice
EVERY: >-
  (at|after|) (every|each)
ALWAYS: >-
  always, from now on, automatically, (after|with|at the end of) (every|each)
  (move|movement|motion|command|order|instruction|step|action), (every time|each time|whenever)
  (after|) you (move|stop|finish)
TOWARDS to: >-
  (up|over|) (to|toward|towards), at, facing, (until|till) you (reach|get to|meet)
TOWARDS into: into, inside, in to, in
TOWARDS through: through, thru
TOWARDS out of: out (of|)
THEN: >-
  and, then, after that, afterwards, followed by, finally, also, &, (when|once) (you're|you
  are|that's|that is) done, (when|once) you get there, plus
PAUSE: >-
  ., ;, :, !
REPAIR no: no, nope, nah, negative, no wait, wait no
REPAIR: >-
  i (mean|meant|said), actually, (i'm|) sorry, excuse me, oops, correction, make (that|it), (or|)
  rather, instead, change (that|it) to
YES yes: >-
  yes, yeah, yep, yup, yea, sure, affirmative, correct, confirm, confirmed, that's (right|correct),
  please do, do so, go for it, y, okay, ok, kay, mkay, k, alright, all right
YES pleased: >-
  good (job|work|), well done, sounds good, nice to meet you, (task|mission) (complete|completed),
  (we're|we are|i'm|i am) (done|finished), great, perfect, fine, mhm, cool, nice, thanks, thank you
NOT: >-
  not, do not, don't, dont, never, can't, cannot, won't, shouldn't, didn't, without, avoid, no (more|need
  to|longer), quit, instead of, rather than
DOUBT: >-
  if, unless, suppose, imagine, what, when, whether, why, how, should, would, did, have, has, might,
  could, before, after, until, till, or, but, said, say, says, means, ", “, ”, ', later, while,
  except
REQUEST: >-
  (can|could|would|will) (you|we), (can|could|may) i (get|have|see), i (want|need|would like) (you
  to|to see|), i'd like (you to|to see|), let's, lets, let us, let me (get|have|see), go ahead and,
  try (to|and), (you|we) (can|may|need to), (i'm|i am) (going to|gonna) (need|ask) you to, (i'm|i
  am) (going to|gonna) have you, (i'll|i will) have you, (we're|we are) (going to|gonna)
FILLER: >-
  robot, please, now, right (now|there|here), just, so, well, oh, hey, hi, hello, a, an, the, about,
  approximately, roughly, bout, maybe, current, fully, exactly, like, for (me|us|), me, us, by, of,
  directly, completely, yourself, kindly, first, next, full, on the spot, in place, a distance of,
  an angle of, approx, only, precisely, a total of, from (here|there|where you are), from your
  (current|present|) (position|location), where you are, if you (please|would|don't mind), if you
  could
QUERY: >-
  ?
# {point} stands for each of the eight compass points.
COMPASS {point}: >-
  (to|toward|towards|going|heading|facing|looking|) (the|your|) (due|) {point}, {point}(ward|wards),
  in (a|the) {point} direction
