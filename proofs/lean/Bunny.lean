import Bunny.Reach
import Bunny.Replay
import Bunny.Theorems
