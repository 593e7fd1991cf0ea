import Extract.Claims.Evaluation
import Extract.Claims.Tactics
