# What hospitals call the input's tables and columns. Every value is read as text.

# Each idea, and the words and abbreviations for it. A word may stand for several ideas.
ideas:
  account: account acct accnt acc acnt har fin finnbr bill billing claim clm pcn
  admit: admit admission admitted admitting adm admt admsn admis admn
  age: age
  amount: amount amt dollars dollar usd extended ext value sum
  apr: apr
  arrive: arrive arrival arrived arriv arrv arr triage presented presenting presentation door
  attending: attending attend attn atnd att attnd responsible consultant
  category: category cat catg bucket
  centre: centre center cntr ctr cc
  charge: charge chg chrg chgs billed gross charged
  class: class cls clss
  code: code cd cde mnemonic abbr abbrv abbrev
  collect: collect collected collection drawn specimen
  cost: cost cst costing costed expense
  department: department dept dep dpt
  diagnosis: diagnosis diagnoses diag dx dgns condition
  direct: direct dir drct
  discharge: discharge discharged disch dischg dsch dschg dschrg dsc disc dis dc dch
  disposition: disposition dispo disp dispos dispn destination dest outcome
  drg: drg grouper grouping casemix
  encounter: encounter enc encntr encr encounters csn visit vst stay case episode spell hadm hospitalization
  end: end out exit left leave departure depart
  ethnicity: ethnicity ethnic ethn eth
  facility: facility fac facil hospital hosp site campus entity
  family: family base
  final: final
  financial: financial fin
  flag: flag flg yn ind indicator is
  group: group grp
  id: id identifier number num nbr no nr key sk ref csn har fin mrn npi urn uid oid guid
  index: index cpi deflator inflation
  indirect: indirect ind indir overhead fixed
  inpatient: inpatient inpt inp ip adt census
  item: item itm cdm supply product material sku
  length: length los days
  line: line ln row
  location: location loc
  measurement: measurement measure meas lab laboratory labs vital test component analyte assay observation obs loinc
    flowsheet flo flwsht result rslt
  medical: medical med
  medication: medication med medicine drug rx pharmacy pharm pha mar emar ndc rxnorm rxcui generic dose
  month: month mth period
  ms: ms cms medicare hcfa
  name: name nm description desc descr dsc dscr title label text txt display disp mnemonic
  operating: operating oper surgeon surg performing
  order: order ord ordered ordering placed orig prescribed prescriber prescribing authorizing authrzing
  other: birth dob death expected exp estimated est previous prior last next update updated created load
    referring pcp ssn address zip phone weight wt mean avg gmlos range low high normal abnormal
    payment paid adjustment balance secondary stop discontinue discon working frequency route dose
  patient: patient pat pt ptnt person member mrn subject
  payer: payer payor pyr insurance ins insurer carrier plan coverage
  poa: poa
  post: post posting posted
  present: present
  price: price
  principal: principal primary prin princ prim pri main
  priority: priority prio urgency
  procedure: procedure proc px prc prcdr cpt hcpcs pcs surgery operation ancillary imaging radiology
  provider: provider prov prvdr physician phys phy doctor doc dr md clinician practitioner prsnl npi surgeon consultant
  quantity: quantity qty units count cnt volume doses
  race: race
  ratio: ratio ccr rcc
  record: record recorded rec noted entered documented chart charted
  register: register registration reg
  result: result resulted rslt res reported verified
  revenue: revenue rev ub
  sequence: seq sequence rank position pos
  service: service svc serv srv svce dos
  set: set smartset powerplan pathway protocol bundle
  severity: severity soi rom mortality
  sex: sex gender gndr
  source: source src origin
  specialty: specialty speciality spec
  start: start begin beg in from
  status: status stat sts state
  system: system sys
  time: time tm date dt dte dttm dtm dtime datetime ts timestamp instant inst at on when dos
  total: total tot ttl
  transaction: transaction txn tx trans tran ledger
  type: type typ kind
  unit: unit units uom
  value: value val numeric reading
  variable: variable var vrbl
  year: year yr years yrs cy

# These say nothing, wherever they are in a name.
filler: hsp hospital hosp pat patient pt the of by to c cv durable epic dim fact vw tbl list detail dtl data export
  extract event current abs icd cm mpi

# For each column:
#   is: the ideas that its name holds, likeliest first. Those between bars are equally likely.
#       An idea after @ is in the table's name. After ! comes a remark for the reader.
#   also: ideas that change nothing.   never: ideas that rule it out.
#   before: for money, the only other ideas that its name may hold, and not as its last word.
#   must: a pattern that most values fit.   looks: a pattern that shows the column under any name.
#   terms: its kind in seeds/input_terms.csv.
# An entry under `any` serves every table that has the column.
columns:
  any:
    encounter_id: {is: [encounter id, encounter, inpatient id | admit id], also: inpatient, never: type class time}
    account_id: {is: [account id, account], also: financial, never: type class time}
    patient_id: {is: [patient id, patient | unit id | medical record id], never: encounter account name type class}
    facility_id:
      is: [facility id | facility code, facility, location id | location]
      also: name discharge location
      never: service admit account time
    cost_category:
      is: [cost category, category | revenue group, department | cost centre, revenue code | revenue, cost type | charge type]
      also: name code id charge cost
    description:
      is: ["$ name", name | item name, order name]
      also: order
      never: patient provider facility department category status unit type value
    status: {is: [order status | $ status, status], also: name code, terms: status}
    ordered_at:
      is: [order time, start time | record time, $ time, service time, time]
      also: start
      never: end discharge admit
    ordered_by: {is: [order provider, provider], also: id code, never: name time}
    quantity: {is: [quantity], also: order service, never: cost charge price}
    is_principal:
      is: [principal flag, principal, "line | sequence | priority ! 1 is read as principal"]
      also: id
      must: '^(\d\d?|[a-z]+)$'
  encounters:
    admitted_at:
      is: [admit time, inpatient time | register time, start time, admit]
      also: inpatient
      never: end order
    discharged_at: {is: [discharge time, end time, discharge], also: inpatient, never: order}
    arrived_at: {is: [arrive time, arrive], also: inpatient}
    length_of_stay: {is: [length]}
    age: {is: [age], also: year admit time start, never: group}
    sex: {is: [sex], also: name code, looks: '^(m|f|male|female)$'}
    race: {is: [race], also: name code}
    ethnicity: {is: [ethnicity], also: name code group}
    payer: {is: [financial class | payer class | payer category | payer type | payer group, payer], also: name code principal}
    admission_type: {is: [admit type, admit priority | admit category, priority], also: name code, terms: admission_type}
    admission_source: {is: [admit source, admit start, source], also: name code, never: id system time}
    discharge_disposition:
      is: [discharge disposition, disposition | discharge status, discharge location]
      also: name code
      terms: discharge_disposition
      never: admit type class time
    provider_id:
      is: [attending id | attending code, attending, discharge provider, provider id, provider]
      also: provider
      never: operating admit name specialty
    operating_provider_id: {is: [operating provider id, operating provider], also: principal code, never: name time}
    service_line: {is: [service line, service | specialty], also: name code medical discharge, never: time}
    patient_class:
      is: [patient class | encounter class | account class, encounter type | patient type | account type, class, inpatient flag]
      also: name code inpatient family
      never: financial payer admit
      terms: patient_class
      looks: '^(inpatient|outpatient|observation|emergency)$'
  costs:
    direct_cost:
      is:
        - direct cost | direct amount
        - direct total | direct
        - "cost ! check that it is direct cost, without overhead"
        - "amount @cost ! check that it is direct cost, and not a charge"
      also: total amount final
      before: &per line item account encounter transaction inpatient
    charge:
      is:
        - charge amount | charge total
        - charge
        - amount @charge | amount price @charge
        - "amount | amount price ! if it is a cost, write direct_cost for charge"
      also: total amount final
      before: *per
    variable_cost: {is: [variable cost | variable amount | variable direct], also: direct total amount, before: *per}
    admit_date: {is: [admit time]}
    discharge_date: {is: [discharge time]}
    service_date: {is: [service time, charge time | cost time | transaction time, time], never: post admit discharge}
    line_id: {is: [transaction id | line id, charge id | cost id, transaction sequence | charge sequence], also: item, never: centre}
    item_code:
      is: [item code | item id, charge code, procedure code | service code, procedure id, item | procedure, code]
      also: charge
      never: name revenue department centre time group
    description:
      is: [item name, charge name | procedure name | service name, name]
      never: patient provider facility department centre category revenue
    item_group: {is: [item group | item family]}
  cost_ratios:
    ratio: {is: [ratio, cost charge], also: cost charge, must: '^[\d.,]+ ?%?$'}
    year: {is: [year], must: '^\d{4}(\.0)?$'}
  drgs:
    drg_code:
      is: [final drg | ms drg, apr drg, drg code, drg, code | group]
      also: code id ms apr final account
      never: name type system status admit severity family length
      must: '^\D{0,9}\d{1,4}[a-z]?(\W.*)?$'
    drg_system:
      is: [drg system | drg type, system | type, drg]
      also: id name code
      must: '[a-z]'
      terms: drg_system
      looks: '^(ms|apr|cms|hcfa)\W?(drg.*)?$'
    drg_name: {is: [drg name], also: ms apr final, never: type system status}
    drg_status: {is: [drg status, final flag, status], also: name code, never: discharge patient, terms: drg_status}
  medications:
    code: &code
      is: [$ code, $ id, code, $, item id | item, $ name, order code, name, order name]
      never: order status time unit type patient provider encounter account line sequence value set
  procedures:
    code: *code
  order_sets:
    code: {is: [set code, set id, code, set, set name, name], also: order, never: status time patient provider}
  diagnoses:
    code:
      is: [$ code, code, $, $ id]
      never: name type status poa line sequence priority time
      looks: '^[a-z]\d\d(\.?\w{1,4})?$'
    present_on_admission: {is: [poa | present admit], also: flag final code name time, terms: flag}
    recorded_at: {is: [record time, $ time], never: admit discharge}
  measurements:
    code:
      is: [$ code, $ id, code, $, item id, $ name, name]
      never: order status time unit type patient provider encounter account line sequence value result
    description: {is: [$ name, name], never: patient provider facility status unit result}
    measured_at:
      is: [result time, record time | $ time, time, "collect time ! the time of the result is better, if you have it"]
      never: order admit discharge
    value: {is: [result value | value, result], also: order id, never: time unit status code}
    unit: {is: [unit], also: name code}
  price_index:
    month: {is: [month]}
    value: {is: [index, value]}

# The ideas in each table's name. The first is the $ above.
tables:
  encounters: encounter admit discharge inpatient account
  cost_ratios: ratio
  costs: cost charge transaction revenue
  drgs: drg
  diagnoses: diagnosis
  medications: medication
  order_sets: set
  measurements: measurement
  procedures: procedure
  price_index: index
