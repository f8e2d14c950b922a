from .core import *
from .methods.functions import *
